import { GOSSIPED_FLAG_COUNT, GOSSIPED_FLAGS } from '../nodes/flags.ts';

// A gossip entry is one double: the age of the node's last pong, above its number, above its flags.
// A thousand nodes that start together have a hundred million entries to exchange.
const NODE_SPAN = 2 ** 30;
/** In seconds. It stands for "never" too. */
const OLDEST_AGE_S = 2 ** 22;

export function packEntry(number: number, flags: number, trueAgeS: number): number {
  const ageS = trueAgeS > OLDEST_AGE_S ? OLDEST_AGE_S : trueAgeS < -OLDEST_AGE_S ? -OLDEST_AGE_S : trueAgeS;
  return ageS * NODE_SPAN + ((number << GOSSIPED_FLAG_COUNT) | (flags & GOSSIPED_FLAGS));
}

export function numberIn(entry: number): number {
  return (entry & (NODE_SPAN - 1)) >> GOSSIPED_FLAG_COUNT;
}

export function flagsIn(entry: number): number {
  return entry & GOSSIPED_FLAGS;
}

/** In whole wall seconds, given those at which the message was written. */
export function timeIn(entry: number, sentS: number): number {
  const ageS = Math.floor(entry / NODE_SPAN);
  return ageS === OLDEST_AGE_S ? 0 : sentS - ageS;
}
