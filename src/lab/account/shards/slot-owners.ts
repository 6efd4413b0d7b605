import { SLOT_COUNT } from '../../../sharding/slots.ts';
import type { ShardMember } from './shard.ts';

export interface SlotRun {
  first: number;
  last: number;
  owner: ShardMember;
}

const NOBODY = -1;

/** The rightful owner of each slot: of the masters that claim it, the one with the highest config epoch. */
export class SlotOwners {
  /** Stretches of slots with one owner, in order. */
  runs: readonly SlotRun[] = [];
  /** The masters that own at least one slot. */
  owners: ReadonlySet<ShardMember> = new Set();
  ownedCount = 0;
  /** Slots that once had an owner, and that nobody claims now. */
  abandonedCount = 0;
  private claimants: ShardMember[] = [];
  private readonly claimantBySlot = new Int16Array(SLOT_COUNT).fill(NOBODY);
  private mostOwned = 0;

  ownerOf(slot: number): ShardMember | undefined {
    return this.claimants[this.claimantBySlot[slot]];
  }

  private *findRuns(): Generator<SlotRun> {
    const { claimantBySlot, claimants } = this;
    for (let first = 0, last = 0; first < SLOT_COUNT; first = ++last) {
      while (last + 1 < SLOT_COUNT && claimantBySlot[last + 1] === claimantBySlot[first]) last++;
      if (claimantBySlot[first] !== NOBODY) yield { first, last, owner: claimants[claimantBySlot[first]] };
    }
  }

  weighClaims(members: readonly ShardMember[]): void {
    const epochOf = ({ cluster }: ShardMember): number => cluster?.configEpoch ?? 0;
    this.claimants = members.filter(({ slots }) => slots.length > 0).sort((a, b) => epochOf(a) - epochOf(b));
    this.claimantBySlot.fill(NOBODY);
    this.claimants.forEach(({ slots }, index) => {
      for (const [first, last] of slots) this.claimantBySlot.fill(index, first, last + 1);
    });
    const runs = (this.runs = [...this.findRuns()]);
    this.ownedCount = runs.reduce((sum, { first, last }) => sum + last - first + 1, 0);
    this.owners = new Set(runs.map(({ owner }) => owner));
    this.mostOwned = Math.max(this.mostOwned, this.ownedCount);
    this.abandonedCount = this.mostOwned - this.ownedCount;
  }
}
