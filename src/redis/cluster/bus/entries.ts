import { GOSSIPED_FLAGS, PINGED } from '../nodes/flags.ts';
import { NOBODY } from '../nodes/record.ts';

// When a thousand nodes all ping each other, tens of millions of gossip entries are in flight at once.
// So the usual entry is one 32-bit word.
// From its low bits up: the flags, the ping's age, the pong's age and the node's number. An entry that
// does not fit names nobody, and has those three in a word each after it.

/** A pong that is this old, about 48 days, stands for none. */
export const NEVER_AGE_S = 0x40_0000;

const FLAGS = GOSSIPED_FLAGS | PINGED;
const PING_SHIFT = 11;
const PING_BITS = 3;
const PONG_SHIFT = 14;
const PONG_BITS = 6;
const NUMBER_SHIFT = 20;
const NUMBER_BITS = 12;
export const LONG_WORDS = 4;

/**
 * Returns where the next entry goes. Ages are whole seconds before the message was written, and
 * the ping's is 0 unless the flags say PINGED.
 */
export function writeEntry(
  words: Int32Array,
  at: number,
  number: number,
  flags: number,
  pongAgeS: number,
  pingAgeS: number,
): number {
  if (((number >> NUMBER_BITS) | (pongAgeS >> PONG_BITS) | (pingAgeS >> PING_BITS)) === 0) {
    words[at] =
      (flags & FLAGS) | (pingAgeS << PING_SHIFT) | (pongAgeS << PONG_SHIFT) | (number << NUMBER_SHIFT);
    return (at + 1) | 0;
  }
  words[at] = flags & FLAGS;
  words[at + 1] = pingAgeS;
  words[at + 2] = pongAgeS;
  words[at + 3] = number;
  return (at + LONG_WORDS) | 0;
}

/** A cursor: each `next` puts one entry in its fields. */
export class EntryReader {
  number = 0;
  flags = 0;
  pongAgeS = 0;
  /** Of a ping that is still unanswered. No receiver acts on it. */
  pingAgeS = 0;

  constructor(
    private readonly words: Int32Array,
    public at: number,
  ) {}

  next(): void {
    const { words, at } = this;
    const word = words[at];
    this.flags = word & FLAGS;
    this.number = word >>> NUMBER_SHIFT;
    if (this.number === NOBODY) {
      this.pingAgeS = words[at + 1];
      this.pongAgeS = words[at + 2];
      this.number = words[at + 3];
      this.at = (at + LONG_WORDS) | 0;
    } else {
      this.pingAgeS = (word >> PING_SHIFT) & ((1 << PING_BITS) - 1);
      this.pongAgeS = (word >> PONG_SHIFT) & ((1 << PONG_BITS) - 1);
      this.at = (at + 1) | 0;
    }
  }
}
