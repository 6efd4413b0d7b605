import { describe, expect, test } from 'vitest';
import { msToNs } from '../../../sim/time.ts';
import { reportOn } from '../../report.ts';
import { Run } from '../../run.ts';
import { checkScenario } from '../../scenario/check.ts';
import { Checkers } from '../../checkers/checkers.ts';
import { EMPTY, extend } from './lineage.ts';
import { ReadBack, UNIQUE_WRITES } from '../../chaos/read-back.ts';

const QUICK = { 'repl-diskless-sync-delay': 0, save: '' };
const alone = (config) => ({ mode: 'standalone', config: { ...QUICK, ...config } });
const byHand = (config, nodes) => ({ mode: 'replication', config: { ...QUICK, ...config }, nodes });
const cluster = { mode: 'cluster', config: { ...QUICK, 'cluster-node-timeout': 500 } };
const sentinel = { mode: 'sentinel', config: QUICK, sentinelConfig: { 'down-after-milliseconds': 500 } };
const AOF = { appendonly: 'yes' };
const run = (at, node, line) => ({ at, node, run: line });
const crash = (at, verb, node = 'm1') => [
  { at, [verb]: node },
  { at: at + 200, restart: node },
];
const reshard = (at, count) => ({
  at,
  cli: `--cluster reshard m1 --cluster-from m1 --cluster-to m2 --cluster-slots ${count} --cluster-yes`,
});

async function play(topology, steps, untilMs = 5000, load = {}) {
  const scenario = { version: 1, topology, load: [{ name: 'app', rate: 60, ...UNIQUE_WRITES, ...load }] };
  const played = new Run(
    checkScenario({ ...scenario, steps: [...steps, { at: untilMs - 500, load: 'app', rate: 0 }] }),
  );
  const [checkers, readBack] = [new Checkers(played), new ReadBack(played.world)];
  await played.advanceTo(msToNs(untilMs));
  return { checkers, readBack, summary: reportOn(checkers).summary };
}

describe('the count equals the writes that cannot be read back', () => {
  test.each([
    ['a kill with no files', true, alone(), crash(2500, 'kill')],
    ['a kill with an AOF', false, alone(AOF), [...crash(1500, 'kill'), ...crash(2500, 'kill')]],
    [
      'two power cuts with an AOF',
      true,
      alone(AOF),
      [...crash(1500, 'powerOff'), ...crash(3400, 'powerOff')],
    ],
    [
      'a power cut with fsync always',
      false,
      alone({ ...AOF, appendfsync: 'always' }),
      crash(2500, 'powerOff'),
    ],
    [
      'a power cut after a rewrite',
      true,
      alone(AOF),
      [run(1000, 'm1', 'BGREWRITEAOF'), ...crash(2500, 'powerOff')],
    ],
    ['a reload, then a kill', false, alone(AOF), [run(1000, 'm1', 'DEBUG RELOAD'), ...crash(2500, 'kill')]],
    ['an AOF loaded twice', false, alone(AOF), [run(1000, 'm1', 'DEBUG LOADAOF'), ...crash(2500, 'kill')]],
    ['a kill after a snapshot', true, alone(), [run(1000, 'm1', 'BGSAVE'), ...crash(2500, 'kill')]],
    ['a clean stop', false, alone({ save: '900 1' }), crash(2500, 'stop')],
    ['a wipe', true, alone(AOF), [{ at: 2500, restart: 'm1', wipe: true }]],
    ['a replaced server', true, alone(AOF), [{ at: 2500, replace: 'm1' }]],
    ['an empty master that its replicas copy', true, byHand(), crash(2500, 'kill')],
    [
      'promoting the end of a chain',
      true,
      byHand({}, { r2: { replicaOf: 'r1' } }),
      [{ at: 1000, cut: [['r1'], ['r2']] }, { at: 2000, kill: 'm1' }, run(2100, 'r2', 'REPLICAOF NO ONE')],
    ],
    [
      'promoting a replica that restarted from its AOF, among messages',
      true,
      byHand(AOF),
      [
        run(500, 'm1', 'PUBLISH a b'),
        ...crash(1000, 'powerOff', 'r1'),
        { at: 2000, cut: [['m1'], ['r1']] },
        { at: 3000, kill: 'm1' },
        run(3100, 'r1', 'REPLICAOF NO ONE'),
      ],
    ],
    ['FAILOVER', false, byHand(), [run(2000, 'm1', 'FAILOVER')]],
    [
      'a split brain',
      true,
      sentinel,
      [
        {
          at: 500,
          cut: [
            ['m1', 'app'],
            ['r1', 'r2', 's1', 's2', 's3'],
          ],
        },
      ],
    ],
    ['SENTINEL FAILOVER', true, sentinel, [run(1000, 's1', 'SENTINEL FAILOVER mymaster')]],
    [
      'a failover and one back',
      true,
      cluster,
      [
        { at: 300, cut: [['m1'], ['r1']] },
        { at: 600, kill: 'm1' },
        { at: 3000, heal: 'all' },
        { at: 3000, restart: 'm1' },
        { at: 4000, cut: [['m1'], ['r1']] },
        { at: 4400, kill: 'r1' },
      ],
      9000,
    ],
    ['CLUSTER FAILOVER', false, cluster, [run(1000, 'r1', 'CLUSTER FAILOVER')]],
    [
      'a reshard, then the loss of its source',
      true,
      { ...cluster, replicas: 0 },
      [reshard(2000, 600), ...crash(4000, 'kill')],
    ],
    [
      'a reshard whose target fails over',
      true,
      cluster,
      [{ at: 1900, cut: [['m2'], ['r2']] }, reshard(2000, 600), { at: 4500, kill: 'm2' }],
      8000,
    ],
  ])('after %s', async (_, isLossy, topology, steps, untilMs?) => {
    const { readBack, summary } = await play(topology, steps, untilMs);
    expect(readBack.missingFrom(summary.masters)).toEqual([summary.lostWrites, summary.lostWrites]);
    expect(summary.lostWrites > 0).toBe(isLossy);
  });
});

test('neither overwriting nor evicting is loss', async () => {
  const topology = byHand({ maxmemory: '1200kb', 'maxmemory-policy': 'allkeys-lru' });
  const { summary, checkers } = await play(topology, [run(2000, 'm1', 'FAILOVER')], 3000, {
    keys: 60,
    valueSize: '8kb',
  });
  expect(checkers.ledger.value('evicted', { of: 'm1', fromMs: 0, toMs: 3000 })).toBeGreaterThan(0);
  expect(summary).toMatchObject({ lostWrites: 0, masters: [expect.stringMatching(/^r/)] });
});

test('names what was lost, a transaction as one write, and only from the moment of loss', async () => {
  const lines = [
    'SET kept 1',
    'SAVE',
    `SET long ${'x'.repeat(99)}`,
    'GET long',
    'MULTI',
    'INCR a',
    'INCR b',
    'EXEC',
  ];
  const steps = [...lines.map((line, index) => run(100 + index, 'm1', line)), ...crash(1000, 'kill')];
  const { lostWrites } = (await play(alone(), steps, 2000, { rate: 0 })).checkers.account;
  expect([lostWrites.countAt(999), lostWrites.namedAt(999), lostWrites.countAt(2000)]).toEqual([0, [], 2]);
  expect(lostWrites.namedAt(2000)).toMatchObject([
    {
      command: `SET long ${'x'.repeat(37)}...`,
      client: '(you)',
      node: 'm1',
      acknowledgedMs: expect.closeTo(104, -1),
    },
    { command: 'EXEC', lostMs: 1000 },
  ]);
});

test('a long history is counted to within a page, without its bits', () => {
  let position = EMPTY;
  for (let step = 1; step <= 1_200_000; step++) {
    position = extend(position);
    if (step % 2 === 0) position.branch.acknowledge(step, 1);
  }
  expect([0, 1000, 1_199_001].map((depth) => position.branch.acknowledgedBeyond(depth))).toEqual([
    600_000, 599_500, 500,
  ]);
});

test('after many losses every write is still counted, and the latest are named', async () => {
  const steps = Array.from({ length: 40 }, (_, round) => crash(500 + round * 500, 'kill')).flat();
  const { checkers, readBack, summary } = await play(alone(), steps, 22_000);
  expect([summary.lostWrites, summary.lostWrites]).toEqual(readBack.missingFrom(['m1']));
  expect(checkers.account.lostWrites.namedAt(22_000).at(-1).acknowledgedMs).toBeGreaterThan(19_800);
});
