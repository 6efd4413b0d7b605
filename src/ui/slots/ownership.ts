import { SLOT_COUNT } from '../../sharding/slots.ts';
import type { MemberState } from '../../lab/history/member-state.ts';

export const UNSERVED = -1;

export interface Ownership {
  masters: MemberState[];
  /** An index into `masters` for each slot. Of rival claims, the later epoch's. */
  owners: Int16Array;
  migrations: { slot: number; from: string; to: string }[];
}

/** Who serves each slot, by the running masters' own claims. */
export function ownershipOf(members: readonly MemberState[], names: Record<string, string>): Ownership {
  const masters = members.filter(({ role, cluster }) => role === 'master' && cluster);
  const owners = new Int16Array(SLOT_COUNT).fill(UNSERVED);
  const epochOf = (index: number): number => masters[index].cluster?.configEpoch ?? 0;
  for (const index of [...masters.keys()].sort((a, b) => epochOf(a) - epochOf(b))) {
    for (const [first, last] of masters[index].cluster?.slots ?? []) owners.fill(index, first, last + 1);
  }
  const migrations = masters.flatMap(({ name, cluster }) =>
    (cluster?.migrating ?? []).map(({ slot, peerId }) => ({ slot, from: name, to: names[peerId] ?? '?' })),
  );
  return { masters, owners, migrations };
}
