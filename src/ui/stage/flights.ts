import type { MessageMark } from '../../lab/history/messages.ts';

/** A hop is over in a fraction of a millisecond, so its mark takes at least this long to cross the screen. */
const SHORTEST_CROSSING_MS = 420;
/** A reply sets off once its request is seen to be nearly there. */
const REPLY_DELAY_MS = 300;
/** A write's label has to be read, and its copies set off once it is seen to have reached the master. */
const WRITE_CROSSING_MS = { request: 320, stream: 600 };
const MOST_FLIGHTS = 500;
/** A blocked message gets this far. */
export const BLOCKED_AT = 0.5;

export interface Flight {
  message: MessageMark;
  /** From 0 to 1. Below 0, it has yet to set off. */
  progress: number;
}

/** The messages on screen. While time moves, a mark may trail its message but is never ahead of it. */
export class Flights {
  private readonly seen = new Map<number, { message: MessageMark; sinceRealMs: number }>();
  private lastMs = -Infinity;

  /** `realMs` is undefined while time stands still. Each message is then drawn exactly where it is. */
  at(messages: readonly MessageMark[], nowMs: number, realMs: number | undefined): Flight[] {
    // One that arrived at the very instant of the last frame comes with this frame too.
    const shownUntilMs = this.lastMs <= nowMs ? this.lastMs : -Infinity;
    this.lastMs = nowMs;
    if (realMs === undefined) {
      this.seen.clear();
      return messages.map((message) => ({ message, progress: progressOf(message, nowMs) }));
    }
    for (const message of messages) {
      const hasRoom = this.seen.size < MOST_FLIGHTS || message.weight === 'decisive' || message.write;
      // Under way for longer than a frame means slow motion, where nothing needs to be held back.
      const followsAnother = message.isReply || (message.write && message.kind === 'stream');
      const delayMs = followsAnother && message.arrivalMs < nowMs ? REPLY_DELAY_MS : 0;
      if (hasRoom && message.arrivalMs > shownUntilMs && !this.seen.has(message.id))
        this.seen.set(message.id, { message, sinceRealMs: realMs + delayMs });
    }
    const flights: Flight[] = [];
    for (const [id, { message, sinceRealMs }] of this.seen) {
      const progress = Math.min(progressOf(message, nowMs), (realMs - sinceRealMs) / crossingMsOf(message));
      if (progress >= 1 || nowMs < message.atMs) this.seen.delete(id);
      else flights.push({ message, progress });
    }
    return flights;
  }
}

function crossingMsOf({ write, kind }: MessageMark): number {
  return write ? WRITE_CROSSING_MS[kind === 'stream' ? kind : 'request'] : SHORTEST_CROSSING_MS;
}

function progressOf({ atMs, arrivalMs }: MessageMark, nowMs: number): number {
  return arrivalMs > atMs ? Math.min(1, (nowMs - atMs) / (arrivalMs - atMs)) : 1;
}
