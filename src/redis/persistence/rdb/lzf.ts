import { type Bytes, fromArray } from '../../../sim/bytes.ts';
import { CAPACITY } from '../../server/capacity.ts';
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
  private readonly output = new ByteWriter();
  private readonly lastSeen = new Int32Array(TABLE_SIZE);
  /** Positions count on from one input to the next, so the table seldom needs clearing. */
  private origin = 0;

  /** The result is valid until the next call. */
  compress(input: Bytes): ByteWriter {
    this.output.size = 0;
    if (this.origin + input.length >= 2 ** 30) {
      this.lastSeen.fill(0);
      this.origin = 0;
    }
    let literalStart = 0;
    let at = 0;
    while (at < input.length - 2) {
      const from = this.remember(input, at);
      const length = from > 0 && at - from <= FARTHEST_MATCH ? matchLength(input, from, at) : 0;
      if (length < SHORTEST_MATCH) {
        at++;
        continue;
      }
      this.writeLiterals(input, literalStart, at);
      this.writeMatch(at - from - 1, length - 2);
      literalStart = at += length;
      this.remember(input, at - 2);
      this.remember(input, at - 1);
    }
    this.writeLiterals(input, literalStart, input.length);
    this.origin += input.length;
    return this.output;
  }

  /** Returns where bytes with the same hash were seen before, or at most zero. */
  private remember(input: Bytes, at: number): number {
    const triple = (input.charCodeAt(at) << 16) | (input.charCodeAt(at + 1) << 8) | input.charCodeAt(at + 2);
    const row = ((triple >> 8) - triple * 5) & (TABLE_SIZE - 1);
    const before = this.lastSeen[row] - this.origin;
    this.lastSeen[row] = this.origin + at;
    return before;
  }

  private writeLiterals(input: Bytes, start: number, end: number): void {
    for (; start < end; start += LONGEST_LITERAL) {
      const count = Math.min(LONGEST_LITERAL, end - start);
      this.output.byte(count - 1);
      this.output.bytes(input, start, start + count);
    }
  }

  private writeMatch(distance: number, length: number): void {
    this.output.byte((Math.min(length, LONG_MATCH_MARK) << 5) | (distance >> 8));
    if (length >= LONG_MATCH_MARK) this.output.byte(length - LONG_MATCH_MARK);
    this.output.byte(distance);
  }
}

function matchLength(input: Bytes, from: number, at: number): number {
  // Redis keeps matches off the last two bytes, except for short ones. Following it keeps DUMPs alike.
  const room = input.length - at - 2;
  const longest = room === 17 || room === 18 ? 19 : Math.max(SHORTEST_MATCH, Math.min(LONGEST_MATCH, room));
  let length = 0;
  while (length < longest && input.charCodeAt(from + length) === input.charCodeAt(at + length)) length++;
  return length;
}

export function decompress(input: Bytes, start: number, end: number, length: number): Bytes {
  if (length > Math.min(CAPACITY.stringBytes, (end - start) * LONGEST_MATCH)) throw invalid();
  const output = new Uint8Array(length);
  let size = 0;
  let at = start;
  while (at < end && size < length) {
    const control = input.charCodeAt(at++);
    if (control < LONGEST_LITERAL) {
      for (const stop = at + control + 1; at < stop;) output[size++] = input.charCodeAt(at++);
      continue;
    }
    const count = (control >> 5) + (control >> 5 === LONG_MATCH_MARK ? input.charCodeAt(at++) : 0) + 2;
    let from = size - (((control & 31) << 8) | input.charCodeAt(at++)) - 1;
    if (from < 0) throw invalid();
    for (const stop = size + count; size < stop;) output[size++] = output[from++];
  }
  if (at !== end || size !== length) throw invalid();
  return fromArray(output);
}

function invalid(): RdbError {
  return new RdbError('Invalid LZF compressed string');
}
