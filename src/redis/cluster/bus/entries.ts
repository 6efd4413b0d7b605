import { GOSSIPED_FLAGS, PINGED } from '../nodes/flags.ts';
import { NOBODY } from '../nodes/record.ts';

// When a thousand nodes all ping each other, tens of millions of gossip entries are in flight at once.
// So the usual entry is one 32-bit word. From its low bits up: the flags, the ping's age, the pong's age
// and the node's number. An entry that does not fit has 0 for the number, and then those three in a word each.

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

export interface Entry {
  readonly number: number;
  readonly flags: number;
  readonly pongAgeS: number;
  /** Of a ping that is still unanswered. No receiver acts on it. */
  readonly pingAgeS: number;
}

export function readEntry(words: Int32Array, at: number): Entry {
  const word = words[at];
  const isLong = numberIn(word) === NOBODY;
  return {
    number: isLong ? words[at + 3] : numberIn(word),
    flags: word & FLAGS,
    pongAgeS: isLong ? words[at + 2] : pongAgeIn(word),
    pingAgeS: isLong ? words[at + 1] : (word >> PING_SHIFT) & ((1 << PING_BITS) - 1),
  };
}

/** These read an entry's first word alone. */
export function numberIn(word: number): number {
  return word >>> NUMBER_SHIFT;
}

export function pongAgeIn(word: number): number {
  return (word >> PONG_SHIFT) & ((1 << PONG_BITS) - 1);
}

export function lengthOf(word: number): number {
  return numberIn(word) === NOBODY ? LONG_WORDS : 1;
}
