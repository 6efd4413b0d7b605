import { broken } from '../../../sim/assert.ts';
import type { NodeRecord } from './record.ts';
import type { WallTimes } from './wall-times.ts';

/** Indexed by node number. A number that the table has never held has no record. */
export type Records = readonly (NodeRecord | undefined)[];

export function recordIn(records: Records, number: number): NodeRecord {
  const record = records[number];
  if (!record) broken('a node number is used only with a table that has held it');
  return record;
}

/** The part of a node table that CLUSTER NODES and nodes.conf show, to be read only. Times are wall times. */
export class TableView {
  constructor(
    protected memberNumbers: readonly number[],
    protected records: Records,
    protected flags: Uint16Array,
    protected pings: WallTimes,
    protected pongs: WallTimes,
  ) {}

  /** Node numbers, in the order that they became known. The list is replaced, and never changed. */
  get members(): readonly number[] {
    return this.memberNumbers;
  }

  /** A node that has been removed keeps its last record. */
  recordAt(number: number): NodeRecord {
    return recordIn(this.records, number);
  }

  /** 0 for a node that it does not know. */
  flagsOf(number: number): number {
    return number < this.flags.length ? this.flags[number] : 0;
  }

  /** When its unanswered ping was sent, or 0 if it has none. */
  pingSentMs(number: number): number {
    return this.pings.msOf(number);
  }

  /** When it last answered, or 0 for never. */
  pongMs(number: number): number {
    return this.pongs.msOf(number);
  }
}
