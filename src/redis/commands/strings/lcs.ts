import type { Bytes } from '../../../sim/bytes.ts';
import { MapReply, type Reply, ReplyError } from '../../protocol/reply.ts';
import type { Client } from '../../server/client.ts';
import { bytesOf, type StringValue } from '../../store/mutable-string.ts';
import { integerArgument } from '../arguments.ts';
import type { CommandSpec } from '../command.ts';
import { SYNTAX_ERROR } from '../errors.ts';
import { keyRange } from '../key-specs.ts';

const TABLE_CELL_BYTES = 4;
const TABLE_CELL_NS = 3;

/** Bytes that lie side by side in both strings. */
interface Run {
  aStart: number;
  bStart: number;
  length: number;
}

/** A longest common subsequence as runs, last first. Of several as long, it is the one Redis finds. */
function commonRuns(a: Bytes, b: Bytes): Run[] {
  const width = b.length + 1;
  const longest = new Int32Array((a.length + 1) * width);
  for (let row = 1; row <= a.length; row++) {
    const byte = a.charCodeAt(row - 1);
    for (
      let column = 0, cell = row * width + 1, left = 0, diagonal = 0;
      column < b.length;
      column++, cell++
    ) {
      const above = longest[cell - width];
      longest[cell] = left = byte === b.charCodeAt(column) ? diagonal + 1 : Math.max(above, left);
      diagonal = above;
    }
  }
  const runs: Run[] = [];
  for (let row = a.length, column = b.length; row > 0 && column > 0;) {
    const end = row;
    for (; row > 0 && column > 0 && a.charCodeAt(row - 1) === b.charCodeAt(column - 1); column--) row--;
    if (row < end) runs.push({ aStart: row, bStart: column, length: end - row });
    else if (longest[(row - 1) * width + column] > longest[row * width + column - 1]) row--;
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
  const [a, b] = entries.map((entry) => bytesOf((entry?.value ?? '') as StringValue));
  const { words, shortestRun } = readOptions(args);
  const cellCount = (a.length + 1) * (b.length + 1);
  if (cellCount * TABLE_CELL_BYTES > client.server.config.values['proto-max-bulk-len'])
    throw new ReplyError('ERR Insufficient memory, transient memory for LCS exceeds proto-max-bulk-len');
  client.work(cellCount * TABLE_CELL_NS);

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
