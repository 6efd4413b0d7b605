import type { Bytes } from '../../../sim/bytes.ts';
import { ByteReader } from './byte-reader.ts';
import { RdbError } from './format.ts';
import { END_MARK, UNCOUNTED } from './listpack.ts';

// What came before the listpack. Redis 7.2 reads these and no longer writes them.

/** A length byte that says the real length is in the next four. */
const LONG_LENGTH = 254;
const ZIPLIST_INTEGER_WIDTHS = new Map([
  [0xfe, 1],
  [0xc0, 2],
  [0xf0, 3],
  [0xd0, 4],
  [0xe0, 8],
]);
/** This header and the next twelve are the integers 0 to 12. */
const ZIPLIST_ZERO = 0xf1;

function corruptZiplist(): RdbError {
  return new RdbError('Ziplist integrity check failed.');
}

/** Its size, the place of its last element and their count; then each, after the size of the one before. */
export function unpackZiplist(bytes: Bytes): Bytes[] {
  const reader = new ByteReader(bytes, corruptZiplist);
  if (reader.unsigned(4) !== bytes.length) throw corruptZiplist();
  reader.skip(4);
  const count = reader.unsigned(2);
  const elements: Bytes[] = [];
  for (let first = reader.byte(); first !== END_MARK; first = reader.byte()) {
    if (first === LONG_LENGTH) reader.skip(4);
    elements.push(readZiplistElement(reader, reader.byte()));
  }
  if (!reader.isAtEnd || (count !== UNCOUNTED && count !== elements.length)) throw corruptZiplist();
  return elements;
}

function readZiplistElement(reader: ByteReader, header: number): Bytes {
  if (header < 0x40) return reader.bytes(header);
  if (header < 0x80) return reader.bytes(((header & 63) << 8) | reader.byte());
  if (header < 0xc0) return reader.bytes(reader.bigEndian32());
  const width = ZIPLIST_INTEGER_WIDTHS.get(header);
  if (width !== undefined) return reader.digits(width);
  if (header < ZIPLIST_ZERO || header === END_MARK) throw corruptZiplist();
  return String(header - ZIPLIST_ZERO);
}

function corruptZipmap(): RdbError {
  return new RdbError('Zipmap integrity check failed.');
}

/** A count, then fields and values in turn. A value may be followed by unused bytes. */
export function unpackZipmap(bytes: Bytes): Bytes[] {
  const reader = new ByteReader(bytes, corruptZipmap);
  const lengthFrom = (first: number): number => (first === LONG_LENGTH ? reader.unsigned(4) : first);
  const count = reader.byte();
  const elements: Bytes[] = [];
  for (let first = reader.byte(); first !== END_MARK; first = reader.byte()) {
    elements.push(reader.bytes(lengthFrom(first)));
    const length = lengthFrom(reader.byte());
    const unusedBytes = reader.byte();
    elements.push(reader.bytes(length));
    reader.skip(unusedBytes);
  }
  if (!reader.isAtEnd || (count < LONG_LENGTH && count * 2 !== elements.length)) throw corruptZipmap();
  return elements;
}
