// What one node holds to be true of another, as bits. The first ten travel in gossip.
export const MASTER = 1;
export const REPLICA = 2;
export const PFAIL = 4;
export const FAIL = 8;
export const MYSELF = 16;
export const HANDSHAKE = 32;
export const NO_IP = 64;
/** It is to be greeted with MEET rather than PING. */
export const MEET = 128;
/** A master that has had replicas, and so may be given another. */
export const WANTS_REPLICAS = 256;
export const NO_FAILOVER = 512;
export const GOSSIPED_FLAGS = 1023;

// These repeat what objects say, so that the loops over all nodes read one array and no object.
export const PINGED = 1024;
export const LINKED = 2048;
export const HAS_SLOTS = 4096;
export const REPORTED = 8192;
/** Its link is looked at again at the next tick. */
export const MENDING = 16384;

export const SUSPECTED = PFAIL | FAIL;

export const FLAGS_BY_WORD: ReadonlyMap<string, number> = new Map([
  ['myself', MYSELF],
  ['master', MASTER],
  ['slave', REPLICA],
  ['fail?', PFAIL],
  ['fail', FAIL],
  ['handshake', HANDSHAKE],
  ['noaddr', NO_IP],
  ['nofailover', NO_FAILOVER],
]);

/** All ones for PINGED, or else 0. In a burst of pings a branch on that flag would often be guessed wrong. */
export function pingedMask(flags: number): number {
  return -(flags & PINGED) >> 31;
}

export function formatFlags(flags: number): string {
  let text = '';
  for (const [word, flag] of FLAGS_BY_WORD) if (flags & flag) text += text ? `,${word}` : word;
  return text || 'noflags';
}
