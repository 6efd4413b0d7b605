import fc from 'fast-check';
import { expect, test } from 'vitest';
import { encodeCommand, encodeReply } from './encode.ts';
import { matchesGlob } from './glob.ts';
import { joinWords, splitWords } from './quoting.ts';
import { ReplyParser } from './reply-parser.ts';
import { Double, MapReply, OK, SetReply } from './reply.ts';
import { RequestParser } from './request-parser.ts';

const bytes = fc.string({ unit: fc.nat(255).map((code) => String.fromCharCode(code)) });

function readInPieces(parser, wire, pieceLength) {
  const items = [];
  for (let start = 0; start < wire.length; start += pieceLength) {
    parser.feed(wire.slice(start, start + pieceLength));
    for (let item = parser.next(); item !== undefined; item = parser.next()) items.push(item);
  }
  return items;
}

test('commands survive any split into packets', () => {
  const commands = fc.array(fc.array(bytes, { minLength: 1 }));
  fc.assert(
    fc.property(commands, fc.integer({ min: 1, max: 40 }), (sent, pieceLength) => {
      expect(readInPieces(new RequestParser(), sent.map(encodeCommand).join(''), pieceLength)).toEqual(sent);
    }),
    { seed: 1 },
  );
});

test('replies survive any split into packets', () => {
  const sent = [
    OK,
    'a\r\nb',
    -5,
    2n ** 62n,
    null,
    [[], [new Double(1.5)]],
    new MapReply(['k', new SetReply([true])]),
  ];
  const wire = sent.map((reply) => encodeReply(reply, 3)).join('');
  for (let length = 1; length < 20; length++)
    expect(readInPieces(new ReplyParser(), wire, length)).toEqual(sent);
});

test('any words can be quoted and read back', () => {
  fc.assert(
    fc.property(fc.array(bytes), (words) => {
      expect(splitWords(joinWords(words))).toEqual(words);
    }),
    { seed: 1 },
  );
});

test.each([
  [`set k 'it\\'s'`, ['set', 'k', "it's"]],
  ['a"b c"', ['ab c']],
  ['"open', undefined],
  ['"a"b', undefined],
])('%s splits as redis-cli splits it', (line, words) => {
  expect(splitWords(line)).toEqual(words);
});

test.each([
  ['h?llo', 'hello', true],
  ['h*llo*', 'hllo', true],
  ['h[^e]llo', 'hello', false],
  ['h[b-a]llo', 'hallo', true],
  ['h\\*', 'hx', false],
  ['a*'.repeat(40) + 'b', 'a'.repeat(200), false],
])('pattern %s against %s', (pattern, subject, matches) => {
  expect(matchesGlob(pattern, subject)).toBe(matches);
});

test('a quoted word may be megabytes long', () => {
  const value = 'some words '.repeat(1_000_000);
  expect(splitWords(`SET "${value}" '${value}'`).map(({ length }) => length)).toEqual([
    3, 11_000_000, 11_000_000,
  ]);
});
