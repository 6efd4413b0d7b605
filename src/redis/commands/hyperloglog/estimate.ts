import type { Bytes } from '../../../sim/bytes.ts';
import { murmurHash } from './murmur.ts';

/*
 * An element's hash picks one of 16,384 registers, and the zeros that end the rest of the hash give it
 * a rank. Each register keeps the highest rank it has seen: high ranks are rare, so they tell of many
 * elements. The estimator is Otmar Ertl's (2017), which needs no table of corrections.
 */

const INDEX_BITS = 14;
export const REGISTER_COUNT = 2 ** INDEX_BITS;
export const STANDARD_ERROR = 1.04 / Math.sqrt(REGISTER_COUNT);
const HIGHEST_RANK = 64 - INDEX_BITS + 1;
const SEED = 0xadc83b19;

function trailingZeros(word: number): number {
  return 31 - Math.clz32(word & -word);
}

export function observe(element: Bytes): { register: number; rank: number } {
  const { high, low } = murmurHash(element, SEED);
  const rest = low >>> INDEX_BITS;
  const zeros = rest !== 0 ? trailingZeros(rest) : 32 - INDEX_BITS + (high !== 0 ? trailingZeros(high) : 32);
  return { register: low & (REGISTER_COUNT - 1), rank: zeros + 1 };
}

/** `histogram[rank]` is how many registers hold that rank. */
export function estimate(histogram: Int32Array): number {
  let sum = REGISTER_COUNT * saturatedTerm(1 - histogram[HIGHEST_RANK] / REGISTER_COUNT);
  for (let rank = HIGHEST_RANK - 1; rank >= 1; rank--) sum = (sum + histogram[rank]) / 2;
  sum += REGISTER_COUNT * emptyTerm(histogram[0] / REGISTER_COUNT);
  return Math.round(((Math.LOG2E / 2) * REGISTER_COUNT * REGISTER_COUNT) / sum);
}

/** The paper's σ(x) = x + Σ x^(2^k) 2^(k-1), of the share of registers that are empty. */
function emptyTerm(share: number): number {
  if (share === 1) return Infinity;
  let sum = share;
  for (let power = share * share, weight = 1; sum + power * weight !== sum; power *= power, weight *= 2)
    sum += power * weight;
  return sum;
}

/** The paper's τ(x) = (1 - x - Σ (1 - x^(2^-k))² 2^-k) / 3, of the share that are not full. */
function saturatedTerm(share: number): number {
  if (share === 0) return 0;
  let sum = 1 - share;
  for (let root = Math.sqrt(share), weight = 0.5; ; root = Math.sqrt(root), weight /= 2) {
    const next = sum - (1 - root) * (1 - root) * weight;
    if (next === sum) return sum / 3;
    sum = next;
  }
}
