import type { Bytes } from '../../../sim/bytes.ts';
import { type Int64, parseInt64 } from '../../protocol/numbers.ts';
import { backLengthBytes } from '../../store/allocation.ts';
import { ByteReader } from './byte-reader.ts';
import { ByteWriter } from './byte-writer.ts';
import { RdbError } from './format.ts';

// A listpack is its size and count, the elements, and an end mark. An element is a header, its bytes,
// and their length again, so that Redis can walk backwards.
const HEADER_BYTES = 6;
export const UNCOUNTED = 0xffff;
export const END_MARK = 0xff;
const Header = { string6: 0x80, integer13: 0xc0, string12: 0xe0, string32: 0xf0, integer: 0xf1 } as const;
/** Of the integers whose header is `Header.integer` and up. */
const INTEGER_WIDTHS = [2, 3, 4, 8];
const INTEGER_BOUNDS = INTEGER_WIDTHS.map((width) => 2 ** (8 * width - 1));

/** Growing a new one for each listpack would take as long as filling it. */
const packing = new ByteWriter();

/** The result is valid until the next call. */
export function packListpack(elements: readonly (Bytes | Int64)[], padsBackLengths = true): ByteWriter {
  const writer = packing.clear();
  writer.littleEndian(0, 4);
  writer.littleEndian(Math.min(elements.length, UNCOUNTED), 2);
  for (const element of elements) {
    const start = writer.size;
    const integer = typeof element === 'string' ? parseInt64(element) : element;
    if (integer === undefined && (element as Bytes).length < 2 ** 6) {
      writeShortString(writer, element as Bytes);
      continue;
    }
    if (integer === undefined) writeString(writer, element as Bytes);
    else writeInteger(writer, integer);
    const length = writer.size - start;
    if (length < 128) writer.byte(length);
    else writeBackLength(writer, length, padsBackLengths ? backLengthBytes(length) : fewestBytesFor(length));
  }
  writer.byte(END_MARK);
  const { size } = writer;
  writer.size = 0;
  writer.littleEndian(size, 4);
  writer.size = size;
  return writer;
}

function fewestBytesFor(backLength: number): number {
  return Math.ceil((32 - Math.clz32(backLength)) / 7);
}

function writeBackLength(writer: ByteWriter, length: number, count: number): void {
  for (let left = count - 1; left >= 0; left--)
    writer.byte(((length >>> (7 * left)) & 127) | (left === count - 1 ? 0 : 128));
}

/** With its back length. Most elements are of this kind. */
function writeShortString(writer: ByteWriter, bytes: Bytes): void {
  const { length } = bytes;
  writer.reserve(length + 2);
  const { array } = writer;
  let { size } = writer;
  array[size++] = Header.string6 | length;
  for (let index = 0; index < length; index++) array[size++] = bytes.charCodeAt(index);
  array[size++] = length + 1;
  writer.size = size;
}

function writeString(writer: ByteWriter, bytes: Bytes): void {
  const { length } = bytes;
  if (length < 2 ** 12) {
    writer.byte(Header.string12 | (length >> 8));
    writer.byte(length);
  } else {
    writer.byte(Header.string32);
    writer.littleEndian(length, 4);
  }
  writer.bytes(bytes);
}

function writeInteger(writer: ByteWriter, value: Int64): void {
  if (value >= 0 && value < 2 ** 7) return writer.byte(Number(value));
  if (value >= -(2 ** 12) && value < 2 ** 12) {
    writer.byte(Header.integer13 | ((Number(value) >> 8) & 31));
    return writer.byte(Number(value));
  }
  const step = INTEGER_BOUNDS.findIndex((bound) => value >= -bound && value < bound);
  writer.byte(Header.integer + step);
  writer.littleEndian(value, INTEGER_WIDTHS[step]);
}

function corrupt(): RdbError {
  return new RdbError('Listpack integrity check failed.');
}

/**
 * Integers come out as their digits. Short strings are slices of the listpack and so keep it in memory,
 * which wastes little, as they make up most of it.
 */
export function unpackListpack(bytes: Bytes): Bytes[] {
  const reader = new ByteReader(bytes, corrupt);
  if (reader.unsigned(4) !== bytes.length) throw corrupt();
  const count = reader.unsigned(2);
  const elements: Bytes[] = [];
  for (let start = HEADER_BYTES, header = reader.byte(); header !== END_MARK; header = reader.byte()) {
    elements.push(readElement(reader, header));
    const length = reader.position - start;
    if (length < 128) reader.skip(1);
    else reader.skip(bytes[reader.position] === '\0' ? backLengthBytes(length) : fewestBytesFor(length));
    start = reader.position;
  }
  if (!reader.isAtEnd || (count !== UNCOUNTED && count !== elements.length)) throw corrupt();
  return elements;
}

function readElement(reader: ByteReader, header: number): Bytes {
  if (header < Header.string6) return String(header);
  if (header < Header.integer13) return reader.view(header & 63);
  if (header < Header.string12) return String((((header << 8) | reader.byte()) << 19) >> 19);
  if (header < Header.string32) return reader.bytes(((header & 15) << 8) | reader.byte());
  if (header === Header.string32) return reader.bytes(reader.unsigned(4));
  const width = INTEGER_WIDTHS.at(header - Header.integer);
  if (width === undefined) throw corrupt();
  return reader.digits(width);
}
