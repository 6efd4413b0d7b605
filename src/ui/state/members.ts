import type { MemberState } from '../../lab/history/member-state.ts';

export function isServer({ role }: MemberState): boolean {
  return role !== 'sentinel' && role !== 'client';
}

/** Its process exists, even if it is frozen. */
export function isRunning({ status }: { status: MemberState['status'] }): boolean {
  return status === 'up' || status === 'paused';
}

/** The address itself, where no member has it. */
export function nameAt(names: Record<string, string>, { ip, port }: { ip: string; port: number }): string {
  return names[`${ip}:${port}`] ?? `${ip}:${port}`;
}

/** Each frame's members are one array, so what many views work out from it is worked out once. */
export function perFrame<T>(
  compute: (members: readonly MemberState[]) => T,
): (members: readonly MemberState[]) => T {
  const known = new WeakMap<readonly MemberState[], T>();
  return (members) => {
    if (!known.has(members)) known.set(members, compute(members));
    return known.get(members) as T;
  };
}

export const byName = perFrame((members) => new Map(members.map((member) => [member.name, member])));

/** The names of those that have a replica. */
export const followedIn = perFrame((members) => new Set(members.map(({ follows }) => follows)));

/** It runs Redis: a server or a sentinel. */
export function isNode({ role }: MemberState): boolean {
  return role !== 'client';
}
