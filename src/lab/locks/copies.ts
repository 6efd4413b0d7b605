import { majorityOf } from '../../shared/majority.ts';
import { toText } from '../../sim/bytes.ts';
import { nsToMs } from '../../sim/time.ts';
import type { Hash } from '../../redis/store/hash.ts';
import type { List } from '../../redis/store/list.ts';
import { NEVER, type Value } from '../../redis/store/value.ts';
import { FAIR_QUEUE_KEY } from '../../clients/locks/locks.ts';
import type { ShardMember } from '../account/shards/shard.ts';
import type { Shards } from '../account/shards/shards.ts';
import type { LockRig } from './rig.ts';

/** The lock as one server has it. */
export interface Copy {
  node: string;
  /** Which of Redlock's keys it is. Other locks have only one. */
  keyIndex: number;
  /** It is its shard's rightful master. An old master that has come back only calls itself one. */
  isRightful: boolean;
  /** `gone` is for good. A new server may have its name, but the workers do not know that one. */
  role: 'master' | 'replica' | 'down' | 'gone';
  /** Owner tokens; several when readers share it. */
  owners: string[];
  /** In virtual time; null if it has no expiry. */
  expiresMs: number | null;
  /** Under the fair lock, the owner tokens of those who wait, in order. */
  queue: string[];
}

const LONGEST_OWNER = 40;
const LONGEST_QUEUE = 100;

/** The server that has this copy is its shard's rightful master, and is running. */
export function isOnWorkingMaster({ isRightful, role }: Copy): boolean {
  return isRightful && role === 'master';
}

/** Looks into every server that could have the lock, without touching it. */
export function copiesOf({ lockKeys }: LockRig, shards: Shards): Copy[] {
  return lockKeys.flatMap(({ key, routingKey }, keyIndex) => {
    const { members = [], masters = [] } = shards.shardOfKey(routingKey) ?? {};
    // A master that is gone for good stays in its shard, and a successor may have its name.
    const present = members.filter(
      ({ name, gone }) => !gone || !members.some((each) => each.name === name && !each.gone),
    );
    return present.map((member) => ({
      ...copyOn(member, key),
      keyIndex,
      isRightful: masters.includes(member),
    }));
  });
}

function copyOn({ node, gone }: ShardMember, key: string): Omit<Copy, 'keyIndex' | 'isRightful'> {
  const server = node.isUp && !gone ? node.server : undefined;
  const role: Copy['role'] = gone ? 'gone' : !server ? 'down' : server.isReplica ? 'replica' : 'master';
  const entries = server?.databases[0]?.keyspace.entries;
  const queue = queueIn(entries?.get(FAIR_QUEUE_KEY)?.value);
  const free = { node: node.name, role, owners: [], expiresMs: null, queue };
  const entry = entries?.get(key);
  if (!node.process || !entry) return free;
  const { epochUs, scheduler } = node.process.simulation;
  const offsetMs = epochUs / 1000 + nsToMs(node.machine.clockShiftNs);
  const expiresMs = entry.expiresAtMs === NEVER ? null : Number(entry.expiresAtMs) - offsetMs;
  if (expiresMs !== null && expiresMs < nsToMs(scheduler.nowNs)) return free;
  const { value } = entry;
  const owners =
    typeof value === 'string' ? [value] : value?.type === 'hash' ? (value as Hash).fields : ['?'];
  return { ...free, owners: owners.map((owner) => toText(owner.slice(0, LONGEST_OWNER))), expiresMs };
}

function queueIn(value: Value | undefined): string[] {
  if (typeof value !== 'object' || value?.type !== 'list') return [];
  const list = value as List;
  return Array.from({ length: Math.min(list.length, LONGEST_QUEUE) }, (_, index) =>
    toText(list.at(index).slice(0, LONGEST_OWNER)),
  );
}

/**
 * Until when a majority of shards keep others out for that owner: null for ever, and undefined if
 * they do not now. A shard's rightful master speaks for it or, while that is down, its replicas.
 */
export function leaseEndOf(
  owner: string,
  copies: readonly Copy[],
  keyCount: number,
): number | null | undefined {
  const endOf = ({ owners, expiresMs }: Copy): number =>
    owners.includes(owner) ? (expiresMs ?? Infinity) : -Infinity;
  const ends = Array.from({ length: keyCount }, (_, index) => {
    const ofShard = copies.filter(({ keyIndex }) => keyIndex === index);
    const masters = ofShard.filter(isOnWorkingMaster);
    return masters.length > 0 ? Math.min(...masters.map(endOf)) : Math.max(...ofShard.map(endOf));
  });
  const endMs = ends.sort((a, b) => (a === b ? 0 : b - a))[majorityOf(keyCount) - 1];
  return endMs === -Infinity ? undefined : endMs === Infinity ? null : endMs;
}
