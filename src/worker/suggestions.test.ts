import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runToEnd } from '../lab/report.ts';
import { readScenario } from '../lab/scenario/read.ts';
import { whatIfOf } from '../lab/what-if/change.ts';
import { suggestionsFor } from '../lab/what-if/suggestions.ts';
import { GOSSIP_LAB } from '../lessons/gossip.ts';
import { HOT_KEY_LAB, HOT_KEY_NAME } from '../lessons/hot-key.ts';
import { LOCK_PRESETS } from '../lessons/locks.ts';
import { PRESETS } from '../lessons/presets.ts';
import { shelfLab } from '../lessons/shelf.ts';
import { SYNC_LAB } from '../lessons/sync.ts';

const cacheLab = (name: string) =>
  readFileSync(new URL(`../lessons/caching/small-${name}.yaml`, import.meta.url), 'utf8');

async function after(source: unknown, action: object) {
  const { steps = [], ...scenario } = await readScenario(source);
  return readScenario({
    ...scenario,
    variants: undefined,
    steps: [{ at: 0, ...action }, ...steps],
    until: '6s',
  });
}

const CACHE_LABS = [
  ['stampede', cacheLab('stampede'), { expire: 'hot' }, 'app.database.hotQuery'],
  ['avalanche', cacheLab('avalanche'), { expire: 'all' }, 'app.database.query'],
  [
    'penetration',
    cacheLab('penetration'),
    { traffic: 'bot', rate: 8, absent: 1, absentIds: 3 },
    'app.remedies.cacheNull',
  ],
] as const;

test.each([
  ['sentinel', PRESETS.sentinel, { kill: 'm1' }, 'topology.sentinelConfig.down-after-milliseconds'],
  ['votes', PRESETS.votes, { kill: 'm1' }, 'topology.sentinelConfig.down-after-milliseconds'],
  ['cluster', PRESETS.cluster, { kill: 'm1' }, 'topology.config.cluster-node-timeout'],
  ['growth', PRESETS.growth, { kill: 'm1' }, 'topology.config.cluster-node-timeout'],
  ['gossip', GOSSIP_LAB, { kill: 'm1' }, 'topology.config.cluster-node-timeout'],
  [
    'playground',
    PRESETS.playground,
    { run: 'SET a 1', node: 'm1', client: 'console' },
    'topology.config.appendonly',
  ],
  ['sync', SYNC_LAB, { cut: [['m1'], ['r1']], for: '2s' }, 'topology.config.repl-backlog-size'],
  ['eviction', shelfLab(24), { load: 'you', requests: 1 }, 'topology.config.maxmemory-policy'],
  ['hot key', HOT_KEY_LAB, { hotKey: HOT_KEY_NAME, rate: 80, from: 'shop' }, 'topology.cpu'],
  ['locks', LOCK_PRESETS.locks, { pause: 'w1' }, 'locks.lease'],
  ...CACHE_LABS,
])(
  'the %s lab is offered its own subject first, and only changes that can be made',
  async (_, source, action, first) => {
    const recording = await after(source, action);
    const changes = suggestionsFor(recording, 0).map(({ change }) => change);
    expect(changes[0]).toMatchObject({ setting: first });
    for (const change of changes) whatIfOf(recording, change);
  },
);

test.each(CACHE_LABS)(
  'the first suggestion of the %s lab changes how many queries the database gets',
  async (_, source, action) => {
    const recording = await after(source, action);
    const variants = [whatIfOf(recording, suggestionsFor(recording, 0)[0].change)];
    const report = await runToEnd({ ...recording, variants });
    expect(report.variants![0].summary.app!.queries).not.toBe(report.summary.app!.queries);
  },
);

test('failover is left out of a lab about something else, until a server is struck', async () => {
  const isOffered = async (action: object) =>
    JSON.stringify(suggestionsFor(await after(LOCK_PRESETS.locks, action), 0)).includes('appendonly');
  expect([await isOffered({ pause: 'w1' }), await isOffered({ restart: 'm1' })]).toEqual([false, true]);
});
