import type { Bytes } from '../../sim/bytes.ts';
import { shardIndexOf } from '../../sharding/slots.ts';
import type { Address } from './request.ts';

export interface Shard {
  readonly master: Address;
  readonly replicas: readonly Address[];
}

/** A client's belief about which servers hold a key. */
export interface Directory {
  /** Undefined while it does not know. */
  shardOf(key: Bytes): Shard | undefined;
  /** Asks around, and calls back whether or not anyone answered. */
  refresh(onDone: () => void): void;
  /** A cluster node has said where a slot lives. */
  noteMoved?(slot: number, master: Address): void;
  /** Calls back whenever it hears of a new master without asking. */
  subscribe?(onSwitch: () => void): void;
}

/** Addresses from the application's own settings, which no failover changes. */
export function fixedDirectory(shards: readonly Shard[]): Directory {
  return { shardOf: (key) => shards[shardIndexOf(key, shards.length)], refresh: (onDone) => onDone() };
}
