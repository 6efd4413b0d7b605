import { type Bytes, fromArray, toArray } from '../../../../sim/bytes.ts';

/** Most significant byte first, throughout. */
export function packInteger(value: bigint, size: number): Bytes {
  let bytes = '';
  for (let index = size - 1; index >= 0; index--)
    bytes += String.fromCharCode(Number((value >> BigInt(index * 8)) & 255n));
  return bytes;
}

/** Only the low 64 bits count. */
export function unpackInteger(bytes: Bytes, isSigned: boolean): number {
  let value = 0n;
  for (let index = 0; index < bytes.length; index++) value = (value << 8n) | BigInt(bytes.charCodeAt(index));
  const bitCount = Math.min(64, bytes.length * 8);
  return Number(isSigned ? BigInt.asIntN(bitCount, value) : BigInt.asUintN(bitCount, value));
}

export function packFloat(value: number, size: number): Bytes {
  const view = new DataView(new ArrayBuffer(size));
  if (size === 4) view.setFloat32(0, value);
  else view.setFloat64(0, value);
  return fromArray(new Uint8Array(view.buffer));
}

export function unpackFloat(bytes: Bytes): number {
  const view = new DataView(toArray(bytes).buffer);
  return bytes.length === 4 ? view.getFloat32(0) : view.getFloat64(0);
}
