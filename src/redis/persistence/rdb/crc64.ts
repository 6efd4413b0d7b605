import type { Bytes } from '../../../sim/bytes.ts';

/** The Jones polynomial, with its bits reversed. */
const POLYNOMIAL = 0x95ac9329ac4bc9b5n;
const LOW = new Int32Array(256);
const HIGH = new Int32Array(256);

for (let byte = 0; byte < 256; byte++) {
  let remainder = BigInt(byte);
  for (let bit = 0; bit < 8; bit++) remainder = (remainder >> 1n) ^ (remainder & 1n ? POLYNOMIAL : 0n);
  LOW[byte] = Number(remainder & 0xffffffffn);
  HIGH[byte] = Number(remainder >> 32n);
}

/** Of the first `length` bytes. */
export function crc64(bytes: Bytes, length = bytes.length): bigint {
  let low = 0;
  let high = 0;
  for (let index = 0; index < length; index++) {
    const row = (low ^ bytes.charCodeAt(index)) & 255;
    low = ((low >>> 8) | (high << 24)) ^ LOW[row];
    high = (high >>> 8) ^ HIGH[row];
  }
  return (BigInt(high >>> 0) << 32n) | BigInt(low >>> 0);
}
