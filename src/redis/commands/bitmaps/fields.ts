import { INT64_MAX } from '../../protocol/numbers.ts';
import type { MutableString, StringValue } from '../../store/mutable-string.ts';
import { byteAt, byteOf } from './bits.ts';

/** An integer of any width, at any bit of a string. */
export interface Field {
  readonly isSigned: boolean;
  readonly width: number;
  readonly offset: number;
}

export type Overflow = 'WRAP' | 'SAT' | 'FAIL';

export function lastByteOf({ offset, width }: Field): number {
  return byteOf(offset + width - 1);
}

/** The bits that follow the field in its last byte. */
function trailingBits({ offset, width }: Field): bigint {
  return BigInt(-(offset + width) & 7);
}

function wrapped({ isSigned, width }: Field, integer: bigint): bigint {
  return isSigned ? BigInt.asIntN(width, integer) : BigInt.asUintN(width, integer);
}

export function readField(value: StringValue, field: Field): bigint {
  let bits = 0n;
  for (let index = byteOf(field.offset); index <= lastByteOf(field); index++)
    bits = (bits << 8n) | BigInt(byteAt(value, index));
  return wrapped(field, bits >> trailingBits(field));
}

/** Writes by flipping the bits that differ, which leaves the neighbours alone. */
export function changeField(value: MutableString, field: Field, from: bigint, to: bigint): void {
  const array = value.edit(byteOf(field.offset), lastByteOf(field) + 1);
  let flips = BigInt.asUintN(field.width, from ^ to) << trailingBits(field);
  for (let index = lastByteOf(field); flips > 0n; index--, flips >>= 8n)
    array[index] ^= Number(flips & 0xffn);
}

/** What the field takes when asked to hold that. Undefined when it must fail. */
export function fitted(field: Field, wanted: bigint, overflow: Overflow, isSet: boolean): bigint | undefined {
  const fit = wrapped(field, wanted);
  if (fit === wanted || overflow === 'WRAP') return fit;
  if (overflow === 'FAIL') return undefined;
  const max = (1n << BigInt(field.width - Number(field.isSigned))) - 1n;
  // Redis's 64-bit arithmetic takes some negative values given to SET for very large ones.
  const isTakenForLarge = isSet && (!field.isSigned || max - wanted > INT64_MAX);
  if (wanted > max || isTakenForLarge) return max;
  return field.isSigned ? -max - 1n : 0n;
}
