// A position's score is its cell in a grid of 2^26 by 2^26, with the bits of the column and the row
// interleaved. Any coarser cell is then one unbroken range of scores.

export interface Position {
  readonly longitude: number;
  readonly latitude: number;
}

export const FINEST_LEVEL = 26;
export const HIGHEST_LONGITUDE = 180;
/** Where the square map of the web's Mercator projection ends. */
export const HIGHEST_LATITUDE = 85.05112878;
const ALPHABET = '0123456789bcdefghjkmnpqrstuvwxyz';

/** Puts a zero before each of 16 bits. */
function spread(bits: number): number {
  bits = (bits | (bits << 8)) & 0x00ff00ff;
  bits = (bits | (bits << 4)) & 0x0f0f0f0f;
  bits = (bits | (bits << 2)) & 0x33333333;
  return (bits | (bits << 1)) & 0x55555555;
}

/** Keeps every other bit of 32. */
function gather(bits: number): number {
  bits &= 0x55555555;
  bits = (bits | (bits >>> 1)) & 0x33333333;
  bits = (bits | (bits >>> 2)) & 0x0f0f0f0f;
  bits = (bits | (bits >>> 4)) & 0x00ff00ff;
  return (bits | (bits >>> 8)) & 0xffff;
}

export function interleave(column: number, row: number): number {
  const high = spread(column >>> 16) * 2 + spread(row >>> 16);
  return high * 2 ** 32 + (spread(column & 0xffff) * 2 + spread(row & 0xffff));
}

/** Which of the 2^level equal parts between -highest and highest holds these degrees. */
export function partOf(degrees: number, highest: number, level: number): number {
  return Math.floor(((degrees + highest) / (2 * highest)) * (1 << level));
}

/** Where that part begins. */
export function edgeOf(part: number, highest: number, level: number): number {
  return -highest + (part / (1 << level)) * (2 * highest);
}

export function scoreOf({ longitude, latitude }: Position, highestLatitude = HIGHEST_LATITUDE): number {
  const column = partOf(longitude, HIGHEST_LONGITUDE, FINEST_LEVEL);
  return interleave(column, partOf(latitude, highestLatitude, FINEST_LEVEL));
}

function middleOf(part: number, highest: number): number {
  const middle = (edgeOf(part, highest, FINEST_LEVEL) + edgeOf((part + 1) >>> 0, highest, FINEST_LEVEL)) / 2;
  return Math.min(highest, middle);
}

/** The middle of a score's cell. ZADD can give a member any score, which is read as 64 unsigned bits. */
export function positionOf(score: number): Position {
  const bits = score >= 2 ** 64 ? 0 : Math.trunc(Math.max(score, -(2 ** 63)));
  const high = Math.floor(bits / 2 ** 32) >>> 0;
  const low = bits >>> 0;
  return {
    longitude: middleOf(gather(high >>> 1) * 2 ** 16 + gather(low >>> 1), HIGHEST_LONGITUDE),
    latitude: middleOf(gather(high) * 2 ** 16 + gather(low), HIGHEST_LATITUDE),
  };
}

/** The standard geohash, whose grid reaches the poles. Redis fills ten characters and pads one. */
export function geohashOf(position: Position): string {
  let text = '0';
  for (let bits = Math.floor(scoreOf(position, 90) / 4); text.length < 11;) {
    const higher = Math.floor(bits / 32);
    text = ALPHABET[bits - higher * 32] + text;
    bits = higher;
  }
  return text;
}
