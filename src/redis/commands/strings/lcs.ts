import type { Bytes } from '../../../sim/bytes.ts';
import { MapReply, type Reply, ReplyError } from '../../protocol/reply.ts';
import { CAPACITY, refusal } from '../../server/capacity.ts';
import type { Client } from '../../server/client.ts';
import { bytesOf, type StringValue } from '../../store/mutable-string.ts';
import { integerArgument } from '../arguments.ts';
import type { CommandSpec } from '../command.ts';
import { SYNTAX_ERROR } from '../errors.ts';
import { keyRange } from '../key-specs.ts';

/** Of Redis's table, by which it refuses long strings and takes its time. */
const TABLE_CELL_BYTES = 4;
const TABLE_CELL_NS = 3;
const LCS_TOO_LARGE = refusal(`${CAPACITY.lcsCells} pairs of bytes for one LCS`);
/** Few enough that a sum with its carry is still a 32-bit integer. */
const WORD_BITS = 30;
const WORD_MASK = 2 ** WORD_BITS - 1;

/** Bytes that lie side by side in both strings. */
interface Run {
  aStart: number;
  bStart: number;
  length: number;
}

/** A bit for each place in `b` that holds the byte. */
function placesOf(byte: Bytes, b: Bytes, wordCount: number): Int32Array {
  const words = new Int32Array(wordCount);
  for (let at = b.indexOf(byte); at >= 0; at = b.indexOf(byte, at + 1))
    words[Math.floor(at / WORD_BITS)] |= 1 << (at % WORD_BITS);
  return words;
}

/**
 * The usual table of lengths, a row for each prefix of `a`, at one bit a cell: set where the length is
 * more than in the cell to its left. An addition makes each row from the last (Crochemore et al., 2001).
 */
function tableOfRises(a: Bytes, b: Bytes, wordCount: number): Int32Array {
  const rises = new Int32Array((a.length + 1) * wordCount);
  const placesByByte: Int32Array[] = [];
  for (let row = 0, cell = 0; row < a.length; row++) {
    const places = (placesByByte[a.charCodeAt(row)] ??= placesOf(a[row], b, wordCount));
    for (let word = 0, carry = 0; word < wordCount; word++, cell++) {
      const level = rises[cell] ^ WORD_MASK;
      const sum = level + (level & places[word]) + carry;
      rises[cell + wordCount] = ~(sum | (level & ~places[word])) & WORD_MASK;
      carry = sum >> WORD_BITS;
    }
  }
  return rises;
}

/** A longest common subsequence as runs, last first. Of several as long, it is the one Redis finds. */
function commonRuns(a: Bytes, b: Bytes): Run[] {
  const wordCount = Math.ceil(b.length / WORD_BITS);
  const rises = tableOfRises(a, b, wordCount);
  const runs: Run[] = [];
  for (let row = a.length, column = b.length - 1; row > 0 && column >= 0;) {
    const end = row;
    for (; row > 0 && column >= 0 && a.charCodeAt(row - 1) === b.charCodeAt(column); column--) row--;
    if (row < end) runs.push({ aStart: row, bStart: column + 1, length: end - row });
    else if ((rises[row * wordCount + Math.floor(column / WORD_BITS)] >> (column % WORD_BITS)) & 1) row--;
    else column--;
  }
  return runs;
}

function readOptions(args: readonly Bytes[]): { words: Set<string>; shortestRun: number } {
  const words = new Set<string>();
  let shortestRun = 0;
  for (let index = 3; index < args.length; index++) {
    const word = args[index].toUpperCase();
    if (word === 'IDX' || word === 'LEN' || word === 'WITHMATCHLEN') words.add(word);
    else if (word === 'MINMATCHLEN' && ++index < args.length) shortestRun = integerArgument(args[index]);
    else throw SYNTAX_ERROR;
  }
  if (words.has('IDX') && words.has('LEN'))
    throw new ReplyError('ERR If you want both the length and indexes, please just use IDX.');
  return { words, shortestRun };
}

function lcs(client: Client, args: Bytes[]): Reply {
  const entries = [client.db.read(args[1]), client.db.read(args[2])];
  if (entries.some((entry) => entry && entry.type !== 'string'))
    throw new ReplyError('ERR The specified keys must contain string values');
  const values = entries.map((entry) => (entry?.value ?? '') as StringValue);
  const { words, shortestRun } = readOptions(args);
  const cellCount = (values[0].length + 1) * (values[1].length + 1);
  if (cellCount * TABLE_CELL_BYTES > client.server.config.values['proto-max-bulk-len'])
    throw new ReplyError('ERR Insufficient memory, transient memory for LCS exceeds proto-max-bulk-len');
  if (cellCount > CAPACITY.lcsCells) throw LCS_TOO_LARGE;
  client.work(cellCount * TABLE_CELL_NS);

  const [a, b] = values.map(bytesOf);
  const runs = commonRuns(a, b);
  const common = runs.reduce((later, { aStart, length }) => a.slice(aStart, aStart + length) + later, '');
  if (!words.has('IDX')) return words.has('LEN') ? common.length : common;
  const matches = runs
    .filter(({ length }) => length >= shortestRun)
    .map(({ aStart, bStart, length }) => [
      [aStart, aStart + length - 1],
      [bStart, bStart + length - 1],
      ...(words.has('WITHMATCHLEN') ? [length] : []),
    ]);
  return MapReply.of({ matches, len: common.length });
}

export const lcsCommand: CommandSpec = {
  name: 'lcs',
  arity: -3,
  flags: 'readonly',
  keys: [keyRange(1, 2, 'RO access')],
  syntax: 'key1 key2 [LEN] [IDX] [MINMATCHLEN length] [WITHMATCHLEN]',
  summary: 'Finds the most bytes that two strings share in the same order.',
  run: lcs,
};
