import { GOSSIPED_FLAG_COUNT, GOSSIPED_FLAGS } from '../nodes/flags.ts';

// A gossip entry is one double: the age of the node's last pong, above its number, above its flags.
// A thousand nodes that start together have a hundred million entries to exchange.
const NODE_SPAN = 0x4000_0000;
/** In seconds, about 48 days. It stands for "never" too. */
export const OLDEST_AGE_S = 0x40_0000;

export function packEntry(number: number, flags: number, ageS: number): number {
  const boundedS = Math.max(-OLDEST_AGE_S, Math.min(ageS, OLDEST_AGE_S));
  return boundedS * NODE_SPAN + ((number << GOSSIPED_FLAG_COUNT) | (flags & GOSSIPED_FLAGS));
}

export function numberIn(entry: number): number {
  return (entry & (NODE_SPAN - 1)) >> GOSSIPED_FLAG_COUNT;
}

export function flagsIn(entry: number): number {
  return entry & GOSSIPED_FLAGS;
}

/** Whole seconds before the message was written. */
export function ageIn(entry: number): number {
  return Math.floor(entry / NODE_SPAN) | 0;
}
