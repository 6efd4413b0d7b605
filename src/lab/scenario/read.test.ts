import { expect, test } from 'vitest';
import { readScenario } from './read.ts';
import { toYaml } from './write.ts';

const FULL = `version: 1
title: Lose a master
seed: 7
topology:
  mode: sentinel
  config: { maxmemory: 8mb, save: "" }
  sentinelConfig: { down-after-milliseconds: 5000 }
  nodes:
    r2: { host: b, cpu: 1, autoRestart: 1s, config: { replica-priority: 10 } }
network: { latency: 0.2ms, jitter: 0.05ms }
load:
  - { name: shop, rate: 500, keys: 10000, zipf: 1.0, writes: 0.1 }
steps:
  - { at: 20s, restart: m1 }
  - { at: 5s, kill: m1 }
  - { at: 35.000000001s, shiftClock: b, by: -1h }
until: 6m
`;

const ALIAS_BOMB = Array.from(
  { length: 30 },
  (_, n) => `a${n}: &a${n} [${n ? `*a${n - 1}, *a${n - 1}` : 'x'}]`,
).join('\n');

const withLine = (line) => `version: 1\ntopology:\n  mode: sentinel\n${line}\n`;

test('durations become milliseconds, and steps are put in order', async () => {
  expect(await readScenario(FULL)).toMatchObject({
    network: { latency: 0.2 },
    steps: [{ at: 5000 }, { at: 20_000 }, { by: -3_600_000 }],
    until: 360_000,
  });
});

test.each([
  ['as YAML again', toYaml],
  ['as JSON', JSON.stringify],
])('a scenario written %s reads back the same', async (_, write) => {
  const scenario = await readScenario(FULL);
  expect(await readScenario(write(scenario))).toEqual(scenario);
});

test.each([
  ['CRLF', FULL.replaceAll('\n', '\r\n')],
  ['a byte-order mark', `\ufeff${FULL}`],
  ['tabs', FULL.replace(/^( {2})+/gm, (indent) => '\t'.repeat(indent.length / 2))],
  ['non-breaking spaces', FULL.replace(/^ +/gm, (indent) => '\u00a0'.repeat(indent.length))],
  ['comments in Chinese', FULL.replace('seed: 7', 'seed: 7 # 种子，随便写\n')],
])('%s makes no difference', async (_, text) => {
  expect(await readScenario(text)).toEqual(await readScenario(FULL));
});

test.each([
  ['', 'line 1: it is empty'],
  ['[]', 'line 1: expected the fields version, title'],
  [
    'version: 2\ntopology: { mode: cluster }',
    'line 1, version: expected 1, but found 2, which needs a newer Redscope',
  ],
  [
    'version: 1\ntopology: {}',
    'line 2, topology.mode: expected one of standalone, replication, sentinel, cluster, but found nothing',
  ],
  [
    withLine('  replica: 2'),
    'line 4, topology.replica: unknown field; allowed here are the fields mode, masters, replicas',
  ],
  [
    withLine('  replicas: -1'),
    'line 4, topology.replicas: expected a whole number from 0 to 1,200, but found -1',
  ],
  [withLine('  masters: 1000'), 'line 2, topology: expected at most 1200 nodes, but found 3003'],
  [
    withLine('  config: { appendfsync: yes }'),
    'line 4, topology.config.appendfsync: Redis refuses "yes": argument(s) must be one of the following: everysec, always, no',
  ],
  [withLine('  config: { maxmemry: 1mb }'), 'line 4, topology.config.maxmemry: unknown directive'],
  [withLine('  config: { down-after-milliseconds: 5 }'), 'put it under sentinelConfig'],
  [
    withLine('  nodes: { r3: { host: a } }'),
    'line 4, topology.nodes.r3: expected one of m1, r1, r2, s1, s2, s3, but found "r3"',
  ],
  [
    withLine('until: 5 parsecs'),
    'line 4, until: expected milliseconds or a duration such as 0.2ms, 5s or 6m',
  ],
  [
    withLine('steps:\n  - { at: 1s, kill: m1 }\n  - { at: 2s, kill: m2 }'),
    'line 6, steps[1].kill: expected one of m1, r1, r2',
  ],
  [withLine('steps:\n  - { at: 1s, crash: m1 }'), 'line 5, steps[0].crash: expected an action (kill, stop'],
  [withLine('steps:\n  - kill: m1'), 'line 5, steps[0].at: expected milliseconds'],
  [withLine('steps:\n  - { at: 1s, remove: r2 }\n  - { at: 2s, kill: r2 }'), 'line 6, steps[1].kill'],
  [withLine('load: [{ name: m1 }]'), 'line 4, load[0].name: the name m1 is taken'],
  [withLine('until: [5s'), 'not valid YAML'],
  [withLine('seed: 1\nseed: 2'), 'line 5: not valid YAML: this key is given twice'],
  ['// Mine\n{\n  "version": 1\n}', 'line 1: this line has a comment that starts with //'],
  [withLine('  sentinels: 201'), 'line 4, topology.sentinels: at most 200 sentinels can watch one master'],
  [
    withLine('  masters: 100\n  sentinels: 20\nsteps: [{ at: 0, add: x, role: sentinel }]'),
    'line 6, steps[0].add: at most 20 sentinels can watch 100 masters',
  ],
  [withLine('seed: *none'), 'line 4: not valid YAML: no anchor of this name'],
  [withLine('expect: [&a { not: *a }]'), 'line 4: this alias stands inside its own anchor'],
  [withLine(ALIAS_BOMB), 'line 24: with its aliases written out, it is longer than 2,000,000 characters'],
  [withLine(`title: ${'['.repeat(60)}${']'.repeat(60)}`), 'line 4: it is nested more than 50 deep'],
  [withLine(`title: ${'['.repeat(20_000)}`), 'line 4: it is nested more than 50 deep'],
  [
    withLine('  config: &a { hz: x }\n  nodes: { r1: { config: { <<: *a } } }'),
    'line 4, topology.nodes.r1.config.hz',
  ],
  [FULL.replace(/^ +/gm, ''), 'line 5: the indentation has been lost'],
  [withLine('steps:\n  – { at: 1s, kill: m1 }'), 'line 5: this line has a typographic dash'],
])('a bad scenario (%#) is refused with its line, its field and what is allowed', async (text, message) => {
  await expect(readScenario(text)).rejects.toThrow(message);
});

test('a directive cannot smuggle in a line of its own', async () => {
  const { configLines } = await import('./config-lines.ts');
  expect(configLines({ requirepass: 'a\nport 1' })).toEqual(['requirepass "a\\nport 1"']);
});

test('hundreds of thousands of wrong values are one problem', async () => {
  const names = Array.from({ length: 200_000 }, (_, index) => `n${index}`);
  const mapping = Object.fromEntries(names.map((name) => [name, null]));
  for (const fields of [
    { topology: { mode: 'cluster', nodes: mapping } },
    { topology: { mode: 'sentinel', config: mapping } },
    { topology: { mode: 'sentinel' }, steps: [{ at: 0, cut: [names, ['m1']] }] },
  ])
    await expect(readScenario({ version: 1, ...fields })).rejects.toThrow('more than 50,000 settings');
});
