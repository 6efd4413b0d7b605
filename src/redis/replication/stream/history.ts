import type { ReplicationInfo } from '../../persistence/rdb/format.ts';
import type { Server } from '../../server/server.ts';
import { Activity } from '../activity.ts';
import { Backlog } from './backlog.ts';

export const ID_LENGTH = 40;
export const NO_ID = '0'.repeat(ID_LENGTH);

/**
 * Which stream of writes the data is the result of. An id and an offset together name one exact
 * dataset. After a promotion the old id still names everything up to the fork in the history.
 */
export class History {
  id: string;
  /** The number of the last byte of the stream. */
  offset = 0;
  previousId = NO_ID;
  /** The first byte that the previous id does not cover, or -1. */
  forkOffset = -1;
  backlog: Backlog | undefined;
  /** While a replica has no link: the point to ask to carry on from. Redis calls it the cached master. */
  resumePoint: ReplicationInfo | undefined;
  private readonly activity: Activity;

  constructor(private readonly server: Server) {
    this.activity = server.part(Activity);
    this.id = this.drawId();
  }

  /** The number of the oldest byte in the backlog. */
  get firstOffset(): number {
    return this.backlog ? this.offset - this.backlog.length + 1 : 0;
  }

  /** Takes an id that shares no past with the present one. */
  restart(id = this.drawId()): void {
    this.id = id;
    this.previousId = NO_ID;
    this.forkOffset = -1;
    this.activity.changed.emit();
  }

  /** Carries on under another id, remembering how far the present one went. */
  fork(id = this.drawId()): void {
    this.previousId = this.id;
    this.forkOffset = this.offset + 1;
    this.id = id;
    this.activity.changed.emit();
  }

  rememberMaster(dbIndex: number): void {
    this.resumePoint = { id: this.id, offset: this.offset, dbIndex };
  }

  /** A master's own history may be one that its new master shares. */
  rememberSelfAsMaster(dbIndex = 0): void {
    this.server.log(
      'Before turning into a replica, using my own master parameters to synthesize a cached master: ' +
        'I may be able to synchronize with the new master with just a partial transfer.',
    );
    this.rememberMaster(dbIndex);
  }

  forgetMaster(): void {
    if (this.resumePoint) this.server.log('Discarding previously cached master state.');
    this.resumePoint = undefined;
  }

  keepBacklog(): void {
    this.backlog ??= new Backlog();
    this.activity.changed.emit();
  }

  dropBacklog(): void {
    this.backlog = undefined;
    this.activity.changed.emit();
  }

  private drawId(): string {
    return this.server.host.random('replication').hex(ID_LENGTH);
  }
}
