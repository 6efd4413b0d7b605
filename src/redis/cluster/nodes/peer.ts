import type { Bytes } from '../../../sim/bytes.ts';
import type { BusSocket } from '../bus/messages.ts';
import type { Opinion } from '../inspect-types.ts';
import type { Slots } from '../slots/ranges.ts';
import { FAIL, PFAIL } from './flags.ts';
import type { NodeRecord, RecordChanges } from './record.ts';
import type { NodeTable } from './table.ts';

/** One node as another knows it: a handle on its row of the table. A node has one for itself too. */
export class Peer {
  /** Pings go out on the link that we dialled, and come in on the one that it dialled. */
  outbound: BusSocket | undefined;
  inbound: BusSocket | undefined;
  replicationOffset = 0;

  readonly number: number;

  constructor(
    private readonly table: NodeTable,
    /** The table's own record of it, repeated here because every message reads it. */
    private current: NodeRecord,
  ) {
    this.number = current.number;
  }

  get record(): NodeRecord {
    return this.current;
  }

  get id(): Bytes {
    return this.record.id;
  }

  /** As log lines name it. */
  get label(): Bytes {
    return `${this.id} (${this.record.humanName})`;
  }

  get configEpoch(): number {
    return this.record.configEpoch;
  }

  get slots(): Slots {
    return this.record.slots;
  }

  get master(): Peer | undefined {
    return this.table.at(this.record.masterNumber);
  }

  get flags(): number {
    return this.table.flagsOf(this.number);
  }

  get opinion(): Opinion {
    return this.has(FAIL) ? 'fail' : this.has(PFAIL) ? 'pfail' : 'ok';
  }

  /** Whether it has any of these. */
  has(flags: number): boolean {
    return (this.flags & flags) !== 0;
  }

  mark(flags: number, isSet = true): void {
    this.table.mark(this, flags, isSet);
  }

  edit(changes: RecordChanges): void {
    this.current = this.table.edit(this, changes);
  }
}
