import type { MemberState } from '../../lab/history/member-state.ts';
import type { Mode } from '../../lab/scenario/schema.ts';
import { defaultMasterName, SHORT_TIMEOUT_MS, USUAL_QUORUM } from '../../shared/building.ts';
import type { Frame } from '../../worker/frame.ts';
import type { Site } from './move.ts';

/** The scenario's mode, unless sentinels have been added since. */
export function deployedModeOf({ scenario, members }: Pick<Frame, 'scenario' | 'members'>): Mode {
  const { mode } = scenario.topology;
  return mode !== 'cluster' && members.some(({ role }) => role === 'sentinel') ? 'sentinel' : mode;
}

/** One for each shard, in order: the master whose writes will survive, and a running one if there is a choice. */
export function mastersIn(members: readonly MemberState[]): MemberState[] {
  const masters = members
    .filter(({ role, isDeposed }) => role === 'master' && !isDeposed)
    .toSorted((a, b) => Number(a.status === 'up') - Number(b.status === 'up'));
  return [...new Map(masters.map((master) => [master.shard, master])).values()].sort(
    (a, b) => (a.shard ?? 0) - (b.shard ?? 0),
  );
}

export function hasSlots({ role, cluster }: MemberState): boolean {
  return role === 'master' && (cluster?.slots.length ?? 0) > 0;
}

/** The running cluster node that redis-cli is pointed at. */
export function entryOf(members: readonly MemberState[]): MemberState | undefined {
  return members.find((member) => member.status === 'up' && hasSlots(member));
}

/** The name under which that sentinel watches the server's shard, if it does. */
export function watchedAs(
  { sentinel }: MemberState,
  { shard }: MemberState,
  members: readonly MemberState[],
): string | undefined {
  if (!sentinel) return undefined;
  const addresses = members.filter((member) => member.shard === shard).map(({ address }) => address);
  return sentinel.masters.find(({ ip, port }) => addresses.includes(`${ip}:${port}`))?.name;
}

/**
 * What a new watcher must call each of these masters: what the other sentinels do, so that they find each other.
 * An unwatched master gets the first name that is free, as those are the names that clients ask for.
 */
export function masterNamesFor(masters: readonly MemberState[], { members, recording }: Site): string[] {
  const taken = new Set(members.flatMap(({ sentinel }) => sentinel?.masters.map(({ name }) => name) ?? []));
  const takeFree = (index = 0): string => {
    const name = recording.topology.nodes?.[`m${index + 1}`]?.masterName ?? defaultMasterName(index);
    if (taken.has(name)) return takeFree(index + 1);
    taken.add(name);
    return name;
  };
  return masters.map(
    (master) => members.map((member) => watchedAs(member, master, members)).find(Boolean) ?? takeFree(),
  );
}

export function quorumOf({ recording: { topology } }: Site): number {
  return topology.quorum ?? Math.min(USUAL_QUORUM, topology.sentinels ?? USUAL_QUORUM);
}

/** What a sentinel needs in a topology that has no settings for sentinels. */
export function ownSentinelConfig({
  recording: { topology },
}: Site): Record<string, string | number> | undefined {
  if (topology.mode === 'sentinel') return undefined;
  const password = topology.config?.requirepass;
  return { 'down-after-milliseconds': SHORT_TIMEOUT_MS, ...(password && { 'auth-pass': String(password) }) };
}
