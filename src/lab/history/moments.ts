import { Signal } from '../../sim/signal.ts';
import { msToNs, nsToMs } from '../../sim/time.ts';
import type { EventKind } from './event-kinds.ts';
import type { Events } from './events.ts';
import type { MessageKind } from './message-kinds.ts';
import type { Messages } from './messages.ts';
import { Track } from './track.ts';

/** A stretch of virtual time that deserves to be watched for a while. */
export interface Moment {
  atMs: number;
  untilMs: number;
  realMs: number;
}

const KEPT = 5000;
const HOP_REAL_MS = 800;
const READING_REAL_MS = 1300;
/** An event takes no time, so this little stands for it. */
const EVENT_MS = 0.02;
/** Messages of one kind this close together are one round; the same round again soon is a repeat. */
const ROUND_MS = 5;
const REPEAT_MS = 15_000;
const WORTH_A_PAUSE = new Set<EventKind>([
  'sdown',
  'odown',
  'elected',
  'selected',
  'promoted',
  'switched',
  'demoted',
  'notElected',
  'noGoodReplica',
  'pfail',
  'fail',
  'countdown',
  'won',
  'yielded',
  'databaseQueueing',
  'databaseWasting',
]);

/** Where the automatic speed slows down. They belong to the run, so a replay slows at the same places. */
export class Moments {
  readonly track = new Track<Moment>(KEPT);
  readonly added = new Signal();
  private readonly rounds = new Map<MessageKind, { firstMs: number; lastMs: number }>();

  constructor(events: Events, messages: Messages) {
    events.added.on(({ kind, atMs, isEcho }) => {
      if (kind === 'action') this.rounds.clear();
      if (WORTH_A_PAUSE.has(kind) && !isEcho)
        this.add({ atMs, untilMs: atMs + EVENT_MS, realMs: READING_REAL_MS });
    });
    messages.decisiveSent.on(({ kind, atMs, arrivalMs, isBlocked }) => {
      let round = this.rounds.get(kind);
      if (!round || atMs - round.lastMs > REPEAT_MS)
        this.rounds.set(kind, (round = { firstMs: atMs, lastMs: atMs }));
      round.lastMs = atMs;
      if (atMs - round.firstMs <= ROUND_MS && !isBlocked)
        this.add({ atMs, untilMs: arrivalMs, realMs: HOP_REAL_MS });
    });
  }

  private add(moment: Moment): void {
    // On the clock's own grid: an end between two nanoseconds could never be reached.
    const untilMs = nsToMs(msToNs(moment.untilMs));
    if (untilMs <= moment.atMs) return;
    this.track.add({ ...moment, untilMs });
    this.added.emit();
  }
}
