import { bucketsOf, hash32, NOBODY, ownerAt, type Placement, RING_SIZE } from './placement.ts';
import type { SchemeName } from './schemes.ts';
import { crc16, hashTag, SLOT_COUNT } from './slots.ts';

/** The arithmetic that takes one key to its node under one scheme. */
export interface Route {
  /** What is hashed: the key or, under slots, its hash tag. */
  hashed: string;
  hash: number;
  /** The bucket, the position on the ring from 0 to 1, or the slot. */
  place: number;
  owner: number;
}

export function routeOf(key: string, scheme: SchemeName, { nodes, arcs }: Placement): Route {
  if (scheme === 'slots') {
    const hashed = hashTag(key);
    const hash = crc16(String.fromCharCode(...new TextEncoder().encode(hashed)));
    const slot = hash % SLOT_COUNT;
    return { hashed, hash, place: slot, owner: ownerAt(arcs, slot / SLOT_COUNT) };
  }
  const hash = hash32(key);
  if (scheme === 'ring')
    return { hashed: key, hash, place: hash / RING_SIZE, owner: ownerAt(arcs, hash / RING_SIZE) };
  const buckets = bucketsOf(nodes);
  const bucket = hash % buckets.length;
  return { hashed: key, hash, place: bucket, owner: buckets[bucket] ?? NOBODY };
}
