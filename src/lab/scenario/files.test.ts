import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { Parser, parseDocument, stringify } from 'yaml';
import { importDeployment } from '../deployment/import/import.ts';
import { readScenario, scenarioTextOf } from './read.ts';
import { parseYaml } from './yaml-document.ts';

const SCENARIO = 'version: 1\r\ntitle: 主从\r\ntopology: { mode: sentinel }\r\n';
/** 主从, in GBK. */
const GBK = Buffer.of(0xd6, 0xf7, 0xb4, 0xd3);
const joined = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const read = async (bytes) => readScenario(await scenarioTextOf(bytes));

describe.each([
  ['UTF-8 with a byte order mark', (text) => Buffer.from(`\ufeff${text}`)],
  ['UTF-16, as PowerShell writes it', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['big-endian UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
  ['UTF-8 with a comment in GBK', (text) => joined('# ', GBK, '\n', text)],
])('saved as %s', (_, save) => {
  test('a scenario is read', async () => {
    expect(await read(save(SCENARIO))).toEqual({ version: 1, title: '主从', topology: { mode: 'sentinel' } });
  });

  test('a config is imported', () => {
    const { scenario } = importDeployment([{ name: 'redis.conf', content: save('maxmemory 8mb\r\n') }]);
    expect(scenario.topology.config).toMatchObject({ maxmemory: '8mb' });
  });
});

test('a value that cannot be decoded is refused, not garbled', async () => {
  const bytes = joined(
    'version: 1\ntopology: { mode: standalone }\nsteps:\n  - { at: 0, node: m1, run: SET k ',
    GBK,
    ' }',
  );
  await expect(read(bytes)).rejects.toThrow(
    'line 4, steps[0].run: this is not UTF-8 text; save the file as UTF-8',
  );
});

test('a replacement character that the file really holds is kept', async () => {
  expect((await read(Buffer.from(SCENARIO.replace('主从', 'a\ufffd')))).title).toBe('a\ufffd');
});

test.each([
  '2024-03-05 08:00:00+08:00',
  '2024-03-05T08:00:00+0800',
  '2024-03-05 08:00:00 +0800',
  '2024-03-05 00:00:00Z',
])('the epoch may be written as %s', async (written) => {
  const { epoch } = await readScenario(`${SCENARIO}epoch: ${written}`);
  expect(Date.parse(epoch)).toBe(Date.UTC(2024, 2, 5));
});

test('a list whose items are all commented out is left out', async () => {
  expect(await readScenario(`${SCENARIO}steps:\n  # - { at: 1s, kill: m1 }\n`)).toEqual(
    await readScenario(SCENARIO),
  );
});

test('a number in quotes is refused for its quotes', async () => {
  await expect(readScenario(`${SCENARIO}seed: "7"`)).rejects.toThrow(
    'but found "7"; write it without quotes',
  );
});

test('an import sees through the colours of a terminal, and warns of an empty config', () => {
  const line = `${'a'.repeat(40)} 10.1.0.1:6379@16379 myself,master - 0 0 1 connected 0-16383`;
  const { scenario } = importDeployment([{ name: 'nodes.txt', content: `\x1b[32m${line}\x1b[0m\n` }]);
  expect(scenario.topology).toMatchObject({ mode: 'cluster', masters: 1 });
  const { notes } = importDeployment([{ name: 'redis.conf', content: '' }]);
  expect(notes).toMatchObject([{ status: 'warning', why: { en: expect.stringContaining('empty') } }]);
});

describe('2 MB of YAML', () => {
  const filled = (unit, before = '', after = '') =>
    `version: 1\ntopology: { mode: standalone }\n${before}${unit.repeat(1_990_000 / unit.length)}${after}`;

  test.each([
    ['stray brackets', filled(']'), 'line 3: not valid YAML'],
    ['commas', filled(',', 'x: [', ']'), 'line 3: not valid YAML: Unexpected ,'],
    ['a log', filled('1:M 09:00 * Ready: to accept: x\n'), 'line 3: not valid YAML'],
    ['one key again and again', filled('a: 1\n'), 'line 4: not valid YAML'],
    [
      'steps that are cut short',
      filled('  - { at: 1s, kill: m1 }\n', 'steps:\n', '  - { at: 1'),
      'line 79604: not valid YAML: this { is never closed',
    ],
  ])('that is %s is refused without parsing all of it', async (_, text, message) => {
    const parse = vi.spyOn(Parser.prototype, 'parse');
    await expect(readScenario(text)).rejects.toThrow(message);
    const parsedCharacters = parse.mock.calls.reduce((sum, [source]) => sum + source.length, 0);
    parse.mockRestore();
    expect(parsedCharacters).toBeLessThan(100_000);
  });
});

test('a long text is read whatever the place at which its trial parse is cut off', () => {
  const tricky = ['[', '}', 'a: b', '"', '# no', 'two\nlines\n', '- ]\n['];
  const items = Array.from({ length: 1000 }, (_, index) => ({
    at: [index, { x: tricky[index % tricky.length] }],
  }));
  const texts = [stringify(items), stringify(items, { collectionStyle: 'flow' }), JSON.stringify(items)];
  for (const text of texts.map((each) => each.replace(/^/, '\n')))
    for (const shift of ['', '!!seq', '&a !!seq'])
      expect(parseYaml(`#${' '.repeat(200_000)}\n${shift}${text}`).toJS()).toEqual(items);
});

test('a text is refused exactly when the parser would find an error in it, skimmed or not', () => {
  const pieces = [
    'a',
    ': ',
    '- ',
    '[',
    ']',
    '{',
    '}',
    ', ',
    '\n',
    '  ',
    '"',
    '# ',
    '|',
    '&x ',
    '---\n',
    '...\n',
  ];
  const padding = `#${' '.repeat(200_000)}\n`;
  const isRead = (text) => {
    try {
      return Boolean(parseYaml(text));
    } catch {
      return false;
    }
  };
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 8 }), (parts) => {
      const text = parts.join('');
      const isValid = parseDocument(text, { uniqueKeys: false }).errors.length === 0;
      expect([isRead(text), isRead(padding + text)]).toEqual([isValid, isValid]);
    }),
    { seed: 1, numRuns: 500 },
  );
});
