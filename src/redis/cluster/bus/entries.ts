import { GOSSIPED_FLAG_COUNT, GOSSIPED_FLAGS } from '../nodes/flags.ts';

// When a thousand nodes all ping each other, tens of millions of gossip entries are in flight at once.
// So a message holds them as a string, which is the most compact array on the heap. The usual entry
// is two 16-bit units: a head of flags, pong age and ping age, then the node's number. Any other has
// a head that says so, then its number and both ages in two units each.

/** Ages are whole seconds before the message was written. This one, about 48 days, stands for "never" too. */
export const OLDEST_AGE_S = 0x40_0000;

const PONG_SHIFT = GOSSIPED_FLAG_COUNT;
const PING_SHIFT = PONG_SHIFT + 4;
/** In place of a pong age. */
const LONG_FORM = 15;
/** In place of a ping age. */
const NO_PING = 3;
const UNIT = 0xffff;

export class EntryWriter {
  private readonly units: number[] = [];
  private length = 0;

  add(number: number, flags: number, pongAgeS: number, pingAgeS: number): void {
    const { units } = this;
    const isPinged = pingAgeS !== OLDEST_AGE_S;
    const head = flags & GOSSIPED_FLAGS;
    if (number <= UNIT && isBelow(pongAgeS, LONG_FORM) && (!isPinged || isBelow(pingAgeS, NO_PING))) {
      units[this.length++] =
        head | (pongAgeS << PONG_SHIFT) | ((isPinged ? pingAgeS : NO_PING) << PING_SHIFT);
      units[this.length++] = number;
      return;
    }
    units[this.length++] = head | (LONG_FORM << PONG_SHIFT);
    this.addLong(number);
    this.addLong(bounded(pongAgeS));
    this.addLong(bounded(pingAgeS));
  }

  /** What was added since the last call. */
  take(): string {
    if (this.units.length !== this.length) this.units.length = this.length;
    this.length = 0;
    return String.fromCharCode.apply(undefined, this.units);
  }

  private addLong(value: number): void {
    this.units[this.length++] = (value >> 16) & UNIT;
    this.units[this.length++] = value & UNIT;
  }
}

/** A cursor: each `next` puts one entry in its fields. */
export class EntryReader {
  number = 0;
  flags = 0;
  pongAgeS = 0;
  /** Of a ping that is still unanswered. No receiver acts on it. */
  pingAgeS = 0;
  private at = 0;

  constructor(private readonly entries: string) {}

  next(): boolean {
    const { entries, at } = this;
    if (at >= entries.length) return false;
    const head = entries.charCodeAt(at);
    this.flags = head & GOSSIPED_FLAGS;
    this.pongAgeS = (head >> PONG_SHIFT) & LONG_FORM;
    if (this.pongAgeS === LONG_FORM) {
      this.number = longAt(entries, at + 1);
      this.pongAgeS = longAt(entries, at + 3);
      this.pingAgeS = longAt(entries, at + 5);
      this.at += 7;
    } else {
      this.number = entries.charCodeAt(at + 1);
      this.pingAgeS = head >> PING_SHIFT === NO_PING ? OLDEST_AGE_S : head >> PING_SHIFT;
      this.at += 2;
    }
    return true;
  }
}

function isBelow(ageS: number, bound: number): boolean {
  return ageS >= 0 && ageS < bound;
}

function bounded(ageS: number): number {
  return Math.max(-OLDEST_AGE_S, Math.min(ageS, OLDEST_AGE_S));
}

function longAt(entries: string, at: number): number {
  return (entries.charCodeAt(at) << 16) | entries.charCodeAt(at + 1);
}
