import { Signal } from '../../sim/signal.ts';
import { onTheClock } from '../../sim/time.ts';
import type { EventKind } from './event-kinds.ts';
import type { Events } from './events.ts';
import type { MessageKind } from './message-kinds.ts';
import type { Messages } from './messages.ts';
import { Track } from './track.ts';

/** A stretch of virtual time that deserves to be watched for a while. */
export interface Moment {
  atMs: number;
  untilMs: number;
  /** Virtual time per real time. */
  speed: number;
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
  'noWait',
  'outbid',
  'handsOver',
  'won',
  'yielded',
  'slotsCopying',
  'slotsPaused',
  'slotsTaken',
  'slotsMoved',
  'databaseQueueing',
  'databaseWasting',
]);

/**
 * Where the automatic speed slows down. They belong to the run, so a replay slows at the same places.
 *
 * The moments of a failover count in every view. A picture's own moments, such as the gap after a key
 * expires, are filed under the name of its probe, and count only while a view is asking that probe.
 */
export class Moments {
  /** With the probe that the moment was filed under, if any. */
  readonly added = new Signal<string | undefined>();
  private readonly common = new Track<Moment>(KEPT);
  private readonly byProbe = new Map<string, Track<Moment>>();
  private readonly rounds = new Map<MessageKind, { firstMs: number; lastMs: number }>();

  constructor(events: Events, messages: Messages) {
    events.added.on(({ kind, atMs, isEcho }) => {
      if (kind === 'action') this.rounds.clear();
      // An election that follows a failed one is no repeat.
      if (kind === 'tryFailover' && !isEcho)
        for (const each of ['askVote', 'vote'] as const) this.rounds.delete(each);
      if (WORTH_A_PAUSE.has(kind) && !isEcho) this.stretch(atMs, atMs + EVENT_MS, READING_REAL_MS);
    });
    messages.decisiveSent.on(({ kind, atMs, arrivalMs, isBlocked }) => {
      let round = this.rounds.get(kind);
      if (!round || atMs - round.lastMs > REPEAT_MS)
        this.rounds.set(kind, (round = { firstMs: atMs, lastMs: atMs }));
      round.lastMs = atMs;
      if (atMs - round.firstMs <= ROUND_MS && !isBlocked) this.stretch(atMs, arrivalMs, HOP_REAL_MS);
    });
  }

  /** Slows Auto down so that this stretch of virtual time takes `realMs` on screen. */
  stretch(atMs: number, untilMs: number, realMs: number, probe?: string): Moment {
    const moment = { atMs, untilMs: onTheClock(untilMs), speed: (untilMs - atMs) / realMs };
    if (moment.untilMs <= atMs) return moment;
    if (probe !== undefined && !this.byProbe.has(probe)) this.byProbe.set(probe, new Track(KEPT));
    (this.byProbe.get(probe ?? '') ?? this.common).add(moment);
    this.added.emit(probe);
    return moment;
  }

  /** For a moment whose length was not known when it began. */
  endEarly(moment: Moment, atMs: number): void {
    moment.untilMs = Math.min(moment.untilMs, onTheClock(atMs));
  }

  /** The moments that were filed under those probes. */
  ofProbes(probes: ReadonlySet<string>): Track<Moment>[] {
    return [...probes].flatMap((probe) => this.byProbe.get(probe) ?? []);
  }

  /** All that count while those probes are being asked. */
  shownBy(probes: ReadonlySet<string>): Track<Moment>[] {
    return [this.common, ...this.ofProbes(probes)];
  }
}
