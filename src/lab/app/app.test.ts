import { describe, expect, test } from 'vitest';
import { Random } from '../../sim/random.ts';
import { Demand, type Pattern } from '../../clients/app/demand.ts';
import { runToEnd } from '../report.ts';
import { checkScenario } from '../scenario/check.ts';
import { readScenario } from '../scenario/read.ts';
import { toYaml } from '../scenario/write.ts';

const STANDALONE = { version: 1, topology: { mode: 'standalone' } };

async function run(app: object, rest: object = {}) {
  const report = await runToEnd(
    checkScenario({ ...STANDALONE, until: '3s', app: { items: 50, ...app }, ...rest }),
  );
  expect(report.failures).toEqual([]);
  return report.summary.app!;
}

describe('demand', () => {
  const draw = (pattern: Pattern, count: number, nowMs = 0) => {
    const demand = new Demand(new Random('test'), 100, pattern);
    return Array.from({ length: count }, () => demand.nextId(nowMs));
  };

  test('a scan goes round the items in order', () => {
    expect(draw({ scan: 1 }, 102).slice(98)).toEqual([99, 100, 1, 2]);
  });

  test('a trend moves the same ranking to other items', () => {
    const before = draw({ zipf: 1 }, 50);
    expect(draw({ zipf: 1, shift: 10, drift: 5 }, 50, 2000)).toEqual(
      before.map((id) => ((id + 19) % 100) + 1),
    );
  });

  test('absent ids repeat within their pool, and the malformed ones are negative', () => {
    expect(new Set(draw({ absent: 1, absentIds: 4, malformed: 0.5 }, 100))).toEqual(
      new Set([-1, -2, 103, 104]),
    );
  });
});

describe('the tier', () => {
  test('a cold cache fills on misses, with about one query for each item', async () => {
    const { queries, errors } = await run({ warm: false, traffic: { visitors: { rate: 200 } } });
    expect(queries).toBeGreaterThanOrEqual(50);
    expect(queries).toBeLessThan(56);
    expect(errors).toBe(0);
  });

  test('a burst multiplies the rate for a part of each period', async () => {
    const traffic = { visitors: { rate: 100, burst: { every: '2s', lasts: '1s', times: 5 } } };
    const expected = [
      { figure: 'ok', before: '1s', atMost: 130 },
      { figure: 'ok', after: '1s', before: '2s', atLeast: 430 },
      { figure: 'ok', after: '2s', atMost: 130 },
    ];
    expect((await run({ traffic }, { expect: expected })).errors).toBe(0);
  });

  test('a killed app server is routed round, and a frozen one times its callers out', async () => {
    const killed = await run({ retries: 0 }, { steps: [{ at: '1s', kill: 'app1' }] });
    const frozen = await run({ retries: 0 }, { steps: [{ at: '1s', pause: 'app1' }] });
    expect(killed.attempts).toBe(frozen.attempts);
    expect(killed.errors).toBe(0);
    expect(frozen.errors).toBeGreaterThan(20);
  });

  test('an app server that is cut off from Redis falls back on the database', async () => {
    const { queries, errors } = await run({}, { steps: [{ at: '1s', cut: [['app1'], ['m1']] }] });
    expect(queries).toBeGreaterThan(40);
    expect(errors).toBe(0);
  });

  test('a top-N job misses a new trend until it next runs', async () => {
    const app = {
      items: 1000,
      warm: false,
      remedies: { topN: { count: 20, every: '1s' } },
      traffic: { visitors: { rate: 300, zipf: 2 } },
    };
    const expected = [
      { figure: 'cacheHitRatio', before: '0.8s', is: 0 },
      { figure: 'cacheHitRatio', after: '1.2s', before: '2s', atLeast: '90%' },
      { figure: 'cacheHitRatio', after: '2s', before: '2.8s', atMost: '2%' },
      { figure: 'cacheHitRatio', after: '3.2s', atLeast: '85%' },
    ];
    const steps = [{ at: '2s', traffic: 'visitors', shift: 500 }];
    expect((await run(app, { steps, expect: expected, until: '4s' })).errors).toBe(0);
  });

  test('a flush trips the alert, and takes the Bloom filter with it until a warm-up', async () => {
    const steps = [
      { at: '1s', flush: 'all' },
      { at: '2s', warm: 'all' },
    ];
    const expected = [
      { noLog: 'Alert', before: '1s' },
      { log: 'Alert: the hit ratio', after: '1s' },
      { figure: 'errors', after: '2.2s', is: 0 },
    ];
    const { errors } = await run({ remedies: { bloom: true, alert: true } }, { steps, expect: expected });
    expect(errors).toBeGreaterThan(70);
  });

  test.each(['standalone', 'replication', 'sentinel', 'cluster'])('remedies compose on %s', async (mode) => {
    const names = [
      'mutex',
      'localMutex',
      'jitter',
      'bloom',
      'cacheNull',
      'copies',
      'replicas',
      'blockList',
      'breaker',
    ];
    const app = {
      remedies: Object.fromEntries(names.map((name) => [name, true])),
      traffic: { visitors: { hot: 0.5, absent: 0.1 } },
    };
    const steps = [
      { at: 0, run: 'PING', node: 'm1' },
      { at: '0.5s', expire: 'hot', in: 0 },
    ];
    const { hitRatio, filtered, errors } = await run(app, { topology: { mode }, steps, until: '1s' });
    expect(hitRatio).toBeGreaterThan(0.75);
    expect(filtered).toBeGreaterThan(0);
    expect(errors).toBe(0);
  });

  test('a variant sees the same arrivals, and its failures are the run’s', async () => {
    const variants = [{ name: 'cold', app: { warm: false }, expect: [{ figure: 'queries', is: 0 }] }];
    const report = await runToEnd(checkScenario({ ...STANDALONE, app: {}, until: '1s', variants }));
    expect(report.variants?.[0].summary.app?.attempts).toBe(report.summary.app?.attempts);
    expect(report.passed).toBe(false);
    expect(report.failures).toEqual([expect.stringMatching(/^cold: expected/)]);
  });

  test('is saved as it was read', async () => {
    const app = { ttl: '5m', remedies: { mutex: { lease: '2s' }, jitter: true, bloom: false } };
    const variants = [{ name: 'a', app: { remedies: { mutex: false } } }];
    const scenario = checkScenario({
      ...STANDALONE,
      app,
      variants,
      steps: [{ at: 0, expire: 'hot', in: '1.5s' }],
    });
    expect(await readScenario(toYaml(scenario))).toEqual(scenario);
  });

  test.each([
    [{ steps: [{ at: 0, flush: 'all' }] }, 'steps[0].flush: allowed only in a scenario with an app'],
    [{ app: { remedies: { mutx: true } } }, 'app.remedies.mutx: unknown field; allowed here are'],
    [
      { app: { remedies: { bloom: { hashes: 0 } } } },
      'app.remedies.bloom.hashes: expected a whole number from 1 to 16',
    ],
    [{ app: { remedies: { mutex: 'yes' } } }, 'app.remedies.mutex: expected true, false or the fields lease'],
    [{ app: { items: 1_000_000, valueSize: '1mb' } }, 'app.items: all items together may take at most 512mb'],
    [{ app: {}, load: [{ name: 'db' }] }, 'the name db is taken'],
    [{ variants: [{ name: 'a', app: { servers: 0 } }] }, 'variants[0].app.servers: expected a whole number'],
    [{ variants: [{ name: 'a' }, { name: 'a' }] }, 'variants[1].name: the name "a" is taken'],
  ])('refuses %j', (fields, message) => {
    expect(() => checkScenario({ ...STANDALONE, ...fields })).toThrow(message);
  });
});
