import { toText } from '../../sim/bytes.ts';
import { nsToMs } from '../../sim/time.ts';
import type { Hash } from '../../redis/store/hash.ts';
import { NEVER } from '../../redis/store/value.ts';
import type { RedisNode } from '../world/redis-node.ts';
import type { LockKey } from './lock-keys.ts';
import type { LockRig } from './rig.ts';

/** The lock as one server has it. */
export interface Copy {
  node: string;
  shardIndex: number;
  role: 'master' | 'replica' | 'down';
  /** Owner tokens; several when readers share it. */
  owners: string[];
  /** In virtual time; null if it has no expiry. */
  expiresMs: number | null;
}

const LONGEST_OWNER = 40;

/** Looks into every server that could have the lock, without touching it. */
export function copiesOf({ world, lockKeys }: LockRig): Copy[] {
  return lockKeys.flatMap((home) => {
    const { master, replicas } = world.startingShards[home.shardIndex];
    return [master, ...replicas].map(({ name }) => copyOn(name, world.nodes.get(name), home));
  });
}

function copyOn(name: string, node: RedisNode | undefined, { key, shardIndex }: LockKey): Copy {
  const server = node?.isUp ? node.server : undefined;
  const role = !server ? 'down' : server.isReplica ? 'replica' : 'master';
  const free: Copy = { node: name, shardIndex, role, owners: [], expiresMs: null };
  const entry = server?.databases[0]?.keyspace.entries.get(key);
  if (!node?.process || !entry) return free;
  const { epochUs, scheduler } = node.process.simulation;
  const offsetMs = epochUs / 1000 + nsToMs(node.machine.clockShiftNs);
  const expiresMs = entry.expiresAtMs === NEVER ? null : Number(entry.expiresAtMs) - offsetMs;
  if (expiresMs !== null && expiresMs < nsToMs(scheduler.nowNs)) return free;
  const { value } = entry;
  const owners =
    typeof value === 'string' ? [value] : value?.type === 'hash' ? (value as Hash).fields : ['?'];
  return { ...free, owners: owners.map((owner) => toText(owner.slice(0, LONGEST_OWNER))), expiresMs };
}

/**
 * Until when a majority of shards keep others out for that owner: null for ever, and undefined if
 * they do not now. A shard's masters speak for it or, while it has none, its replicas.
 */
export function leaseEndOf(owner: string, copies: readonly Copy[]): number | null | undefined {
  const endOf = ({ owners, expiresMs }: Copy): number =>
    owners.includes(owner) ? (expiresMs ?? Infinity) : -Infinity;
  const ends = [...new Set(copies.map(({ shardIndex }) => shardIndex))].map((index) => {
    const ofShard = copies.filter(({ shardIndex }) => shardIndex === index);
    const masters = ofShard.filter(({ role }) => role === 'master');
    return masters.length > 0 ? Math.min(...masters.map(endOf)) : Math.max(...ofShard.map(endOf));
  });
  const endMs = ends.sort((a, b) => (a === b ? 0 : b - a))[Math.floor(ends.length / 2)];
  return endMs === -Infinity ? undefined : endMs === Infinity ? null : endMs;
}
