import { type Bytes, fromArray } from '../../../sim/bytes.ts';
import { CAPACITY } from '../../server/capacity.ts';
import { MutableString } from '../../store/mutable-string.ts';
import { ByteWriter } from './byte-writer.ts';
import { RdbError } from './format.ts';

// LZF is a sequence of two kinds of item. A first byte below 32 counts the literal bytes that follow,
// less one. Any other holds three bits of a match's length and five of its distance back.
const LONGEST_LITERAL = 32;
const SHORTEST_MATCH = 3;
const LONGEST_MATCH = 264;
const FARTHEST_MATCH = 8192;
const LONG_MATCH_MARK = 7;
const TABLE_SIZE = 65536;

/** Finds matches greedily, through a table of where each three bytes were last seen. */
export class Compressor {
  private readonly input = new ByteWriter();
  private readonly output = new ByteWriter();
  private readonly lastSeen = new Int32Array(TABLE_SIZE);
  /** Positions count on from one input to the next, so the table seldom needs clearing. */
  private origin = 0;

  /** The result is valid until the next call. */
  compress(bytes: Bytes): ByteWriter {
    this.input.bytes(bytes);
    const output = this.compressWritten(this.input);
    this.input.clear();
    return output;
  }

  compressWritten({ array: input, size }: ByteWriter): ByteWriter {
    this.output.clear();
    if (this.origin + size >= 2 ** 30) {
      this.lastSeen.fill(0);
      this.origin = 0;
    }
    const { lastSeen, origin } = this;
    let literalStart = 0;
    let at = 0;
    while (at < size - 2) {
      const row = rowOf(input, at);
      const from = lastSeen[row] - origin;
      lastSeen[row] = origin + at;
      const mayMatch = from > 0 && at - from <= FARTHEST_MATCH && input[from + 2] === input[at + 2];
      const length = mayMatch ? matchLength(input, from, at, size - at - 2) : 0;
      if (length < SHORTEST_MATCH) {
        at++;
        continue;
      }
      this.writeLiterals(input, literalStart, at);
      this.writeMatch(at - from - 1, length - 2);
      literalStart = at += length;
      lastSeen[rowOf(input, at - 2)] = origin + at - 2;
      lastSeen[rowOf(input, at - 1)] = origin + at - 1;
    }
    this.writeLiterals(input, literalStart, size);
    this.origin += size;
    return this.output;
  }

  /** LZF streams can be joined, so the pieces are compressed one by one and the zeros between never read. */
  compressPieces(value: MutableString): ByteWriter {
    const joined = new ByteWriter();
    let end = 0;
    for (const [offset, bytes] of value.pieces()) {
      joined.copy(this.compressZeros(offset - end));
      joined.copy(this.compress(bytes));
      end = offset + bytes.length;
    }
    return joined;
  }

  /** Compresses the first few zeros as usual, and writes the rest as matches that repeat the byte before them. */
  private compressZeros(count: number): ByteWriter {
    const matchCount = Math.floor(Math.max(0, count - 1) / LONGEST_MATCH);
    const output = this.compress('\0'.repeat(count - matchCount * LONGEST_MATCH));
    for (let left = matchCount; left > 0; left--) this.writeMatch(0, LONGEST_MATCH - 2);
    return output;
  }

  private writeLiterals(input: Uint8Array, start: number, end: number): void {
    const { output } = this;
    output.reserve(end - start + Math.ceil((end - start) / LONGEST_LITERAL));
    const { array } = output;
    let { size } = output;
    while (start < end) {
      const stop = Math.min(end, start + LONGEST_LITERAL);
      array[size++] = stop - start - 1;
      while (start < stop) array[size++] = input[start++];
    }
    output.size = size;
  }

  private writeMatch(distance: number, length: number): void {
    this.output.byte((Math.min(length, LONG_MATCH_MARK) << 5) | (distance >> 8));
    if (length >= LONG_MATCH_MARK) this.output.byte(length - LONG_MATCH_MARK);
    this.output.byte(distance);
  }
}

/** Where the table notes the three bytes that start there. */
function rowOf(input: Uint8Array, at: number): number {
  const triple = (input[at] << 16) | (input[at + 1] << 8) | input[at + 2];
  return ((triple >> 8) - triple * 5) & (TABLE_SIZE - 1);
}

function matchLength(input: Uint8Array, from: number, at: number, room: number): number {
  // Redis keeps matches off the last two bytes, except for short ones. Following it keeps DUMPs alike.
  const longest = room === 17 || room === 18 ? 19 : Math.max(SHORTEST_MATCH, Math.min(LONGEST_MATCH, room));
  let length = 0;
  while (length < longest && input[from + length] === input[at + length]) length++;
  return length;
}

/** Room for most outputs, such as a list's node. Allocating each would take as long as filling it. */
const expanding = new Uint8Array(16 * 1024);

export function decompress(input: Bytes, length: number): Bytes {
  checkLength(input, length, CAPACITY.stringBytes);
  const output = length <= expanding.length ? expanding : new Uint8Array(length);
  expand(input, output, length);
  return fromArray(output, 0, length);
}

/** For a long string value, whose stretches of zeros stay unwritten. */
export function decompressInPlace(input: Bytes, length: number): MutableString {
  checkLength(input, length, CAPACITY.editedStringBytes);
  const value = MutableString.zeros(length);
  expand(input, value.array, length, (start, end) => value.edit(start, end));
  return value;
}

function checkLength(input: Bytes, length: number, longestBytes: number): void {
  if (length > Math.min(longestBytes, input.length * LONGEST_MATCH)) throw invalid();
}

/**
 * Decompresses `input` into the first `length` bytes of `output`.
 *
 * A caller whose output is all zeros already can pass `onWrite`. Runs of zeros are then skipped, so that their pages
 * take no real memory, and `onWrite` is called with the start and end of each stretch that is written.
 */
function expand(
  input: Bytes,
  output: Uint8Array,
  length: number,
  onWrite?: (start: number, end: number) => void,
): void {
  let size = 0;
  let at = 0;
  while (at < input.length) {
    const control = input.charCodeAt(at++);
    const isLiteral = control < LONGEST_LITERAL;
    const extra = control >> 5 === LONG_MATCH_MARK ? input.charCodeAt(at++) : 0;
    const end = size + (isLiteral ? control + 1 : (control >> 5) + extra + 2);
    const distance = isLiteral ? 0 : (((control & 31) << 8) | input.charCodeAt(at++)) + 1;
    if (!(end <= length) || distance > size) throw invalid();
    if (onWrite && distance === 1 && output[size - 1] === 0) {
      size = end;
      continue;
    }
    onWrite?.(size, end);
    if (isLiteral) while (size < end) output[size++] = input.charCodeAt(at++);
    else for (; size < end; size++) output[size] = output[size - distance];
  }
  if (at !== input.length || size !== length) throw invalid();
}

function invalid(): RdbError {
  return new RdbError('Invalid LZF compressed string');
}
