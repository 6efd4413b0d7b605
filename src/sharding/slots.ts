export const SLOT_COUNT = 16384;

/** CRC-16/XMODEM, polynomial 0x1021, one table step per byte. */
const CRC_STEPS = Uint16Array.from({ length: 256 }, (_, byte) => {
  let crc = byte << 8;
  for (let bit = 0; bit < 8; bit++) crc = crc & 0x8000 ? (crc << 1) ^ 0x1021 : crc << 1;
  return crc;
});

/** Like every key in this folder, `bytes` has one byte per character. */
export function crc16(bytes: string): number {
  let crc = 0;
  for (let index = 0; index < bytes.length; index++) {
    crc = ((crc << 8) & 0xffff) ^ CRC_STEPS[(crc >> 8) ^ bytes.charCodeAt(index)];
  }
  return crc;
}

/** The part of a key that is hashed: what stands inside its first `{…}` if anything, or else all of it. */
export function hashTag(key: string): string {
  const open = key.indexOf('{');
  const close = open < 0 ? -1 : key.indexOf('}', open);
  return close > open + 1 ? key.slice(open + 1, close) : key;
}

export function slotOf(key: string): number {
  return crc16(hashTag(key)) & (SLOT_COUNT - 1);
}

/** Outside a cluster, clients share the keys between several masters by slot too. */
export function shardIndexOf(key: string, shardCount: number): number {
  return shardCount === 1 ? 0 : slotOf(key) % shardCount;
}

/** Both ends belong to it. */
export type SlotRange = readonly [first: number, last: number];

/** The ranges that `redis-cli --cluster create` gives to that many masters. */
export function evenSlotRanges(masterCount: number): SlotRange[] {
  const boundary = (index: number): number => Math.round((index * SLOT_COUNT) / masterCount);
  return Array.from({ length: masterCount }, (_, index) => [boundary(index), boundary(index + 1) - 1]);
}
