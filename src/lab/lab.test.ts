import { describe, expect, test } from 'vitest';
import { createLab } from './lab.ts';
import { runToEnd } from './report.ts';
import { checkScenario } from './scenario/check.ts';

const sentinel = (extra = {}) => ({
  version: 1,
  topology: { mode: 'sentinel', sentinelConfig: { 'down-after-milliseconds': 1000 } },
  ...extra,
});
const standalone = { version: 1, topology: { mode: 'standalone' } };

describe('time 0', () => {
  test.each([1, 2, 3])('a Sentinel deployment is settled, and stays quiet (seed %i)', async (seed) => {
    const lab = await createLab({ version: 1, seed, topology: { mode: 'sentinel' } });
    expect(await lab.command('m1', ['INFO', 'replication'])).toMatch(
      /connected_slaves:2\r\n(.*state=online.*\r\n){2}/,
    );
    expect(await lab.command('s3', ['SENTINEL', 'ckquorum', 'mymaster'])).toMatch(/^OK 3 usable/);
    await lab.advance(30_000);
    expect(await lab.logs()).toEqual([]);
  });

  test('a cluster is settled, with replicas dealt round the masters', async () => {
    const lab = await createLab({ version: 1, topology: { mode: 'cluster', replicas: 2 } });
    const nodes = await lab.nodes();
    const ipOf = (name) => nodes.find((node) => node.name === name).ip;
    expect(await lab.command('r5', ['ROLE'])).toEqual([
      'slave',
      ipOf('m2'),
      6379,
      'connected',
      expect.any(Number),
    ]);
    expect(await lab.command('m2', ['GET', 'b'])).toEqual({ error: `MOVED 3300 ${ipOf('m1')}:6379` });
  });

  test('a cold start shows the sentinels finding each other', async () => {
    const lab = await createLab(sentinel({ start: 'cold' }));
    await lab.advance(15_000);
    const discoveries = (await lab.logs()).filter(({ text }) => text.startsWith('+sentinel '));
    expect(discoveries).toHaveLength(6);
  });
});

describe('command', () => {
  test('keeps its connection, speaks UTF-8, and gives big integers as strings', async () => {
    const lab = await createLab(standalone);
    const replies = await Promise.all(
      [
        ['MULTI'],
        ['SET', 'clé', '你好 "x"'],
        ['GET', 'clé'],
        ['INCRBY', 'n', '9007199254740993'],
        ['EXEC'],
      ].map((args) => lab.command('m1', args)),
    );
    expect(replies.at(-1)).toEqual(['OK', '你好 "x"', '9007199254740993']);
  });

  test('gives an error for a dead node and after a minute of silence, then reconnects', async () => {
    const lab = await createLab(standalone);
    await lab.do({ kill: 'm1' });
    expect(await lab.command('m1', ['PING'])).toEqual({
      error: expect.stringContaining('Connection refused'),
    });
    await lab.do({ restart: 'm1' });
    await lab.do({ pause: 'm1' });
    const before = await lab.now();
    expect(await lab.command('m1', ['PING'])).toEqual({ error: expect.stringContaining('No reply') });
    expect((await lab.now()) - before).toBeCloseTo(60_000);
    await lab.do({ resume: 'm1' });
    expect(await lab.command('m1', ['ECHO', 'back'])).toBe('back');
  });

  test('is not held up by a step that blocks', async () => {
    const steps = [
      { at: 0, run: 'BLPOP queue 0', node: 'm1' },
      { at: 0, run: 'RPUSH queue job', node: 'm1' },
    ];
    const { replies } = await runToEnd(checkScenario({ ...standalone, steps, until: 100 }));
    expect(replies.find(({ command }) => command.startsWith('BLPOP')).reply).toEqual(['queue', 'job']);
  });
});

describe('the digest', () => {
  const failover = sentinel({ load: [{ rate: 100 }], steps: [{ at: '1s', kill: 'm1' }] });

  test('does not depend on the size of the steps', async () => {
    const [whole, pieces] = [await createLab(failover), await createLab(failover)];
    await whole.advance(5000);
    for (let step = 0; step < 400; step++) await pieces.advance(12.5);
    expect(await pieces.digest()).toBe(await whole.digest());
  });

  test('is the same for a run by hand and its recording', async () => {
    const lab = await createLab(failover);
    await lab.command('m1', ['SET', 'a', '\x01 é']);
    await lab.advance(777.123456);
    await lab.do({ cut: [['r1'], ['s1', 's2']], oneWay: true });
    await lab.do({ hotKey: 'a', rate: 200 });
    await lab.advance(4000);
    const replay = await createLab(JSON.stringify(await lab.recording()));
    await replay.advance(await lab.now());
    expect(await replay.digest()).toBe(await lab.digest());
  });

  test('an invalid action changes nothing', async () => {
    const lab = await createLab(failover);
    const before = [await lab.digest(), await lab.recording()];
    await expect(lab.do({ kill: 'm1', wipe: true })).rejects.toThrow('wipe: unknown field');
    await expect(lab.advance(-1)).rejects.toThrow('expected milliseconds');
    expect([await lab.digest(), await lab.recording()]).toEqual(before);
  });
});

test('other seeds elect other leaders', async () => {
  const leaders = new Set();
  for (let seed = 1; seed <= 12; seed++) {
    const { logs } = await runToEnd(
      checkScenario(sentinel({ seed, steps: [{ at: 0, kill: 'm1' }], until: '3s' })),
    );
    leaders.add(logs.find(({ text }) => text.startsWith('+elected-leader'))?.node);
  }
  expect([...leaders].filter(Boolean).sort((a, b) => a.localeCompare(b))).toEqual(['s1', 's2', 's3']);
});

describe('actions', () => {
  const persistent = {
    version: 1,
    topology: { mode: 'standalone', config: { appendonly: true, appendfsync: 'no' } },
  };

  test.each([
    [{ kill: 'm1' }, {}, 'kept'],
    [{ stop: 'm1' }, {}, 'kept'],
    [{ powerOff: 'm1' }, {}, null],
    [{ stop: 'm1' }, { wipe: true }, null],
  ])('after %j and a restart with %j, an unsynced write is %s', async (fault, options, expected) => {
    const lab = await createLab(persistent);
    await lab.command('m1', ['SET', 'key', 'kept']);
    await lab.do(fault);
    await lab.advance(1000);
    expect(await lab.nodes()).toMatchObject([{ up: false }]);
    await lab.do({ restart: 'm1', ...options });
    await lab.advance(1000);
    expect(await lab.command('m1', ['GET', 'key'])).toBe(expected);
  });

  test('nodes on one host share its fate, and a supervisor brings one back', async () => {
    const nodes = { m1: { host: 'a' }, r1: { host: 'a', autoRestart: '1s' } };
    const lab = await createLab({ version: 1, topology: { mode: 'replication', nodes } });
    const upNames = async () => (await lab.nodes()).filter(({ up }) => up).map(({ name }) => name);
    await lab.do({ powerOff: 'a' });
    await lab.advance(5000);
    expect(await upNames()).toEqual(['r2']);
    await lab.do({ restart: 'm1' });
    await lab.advance(1001);
    expect(await upNames()).toEqual(['m1', 'r1', 'r2']);
  });

  test('shifting a clock expires keys early, and slowing a link delays replies', async () => {
    const lab = await createLab(standalone);
    await lab.command('m1', ['SET', 'lease', 'mine', 'EX', 30]);
    await lab.do({ shiftClock: 'm1', by: '1m' });
    await lab.do({ slow: 'm1', latency: '100ms' });
    const before = await lab.now();
    expect(await lab.command('m1', ['GET', 'lease'])).toBe(null);
    expect((await lab.now()) - before).toBeCloseTo(200.4, 0);
  });

  test('an added replica syncs and is discovered', async () => {
    const lab = await createLab(sentinel());
    await lab.command('m1', ['SET', 'a', '1']);
    await lab.do({ add: 'r3', replicaOf: 'm1' });
    await lab.advance(12_000);
    expect(await lab.command('r3', ['GET', 'a'])).toBe('1');
    expect(await lab.command('s1', ['SENTINEL', 'replicas', 'mymaster'])).toHaveLength(3);
  });
});

test('a host that only a change to a running load has named can lose its power', async () => {
  const lab = await createLab({ ...standalone, load: [{ name: 'shop' }] });
  await lab.do({ load: 'shop', host: 'b' });
  await lab.do({ powerOff: 'b' });
  expect(await lab.command('m1', ['PING'])).toBe('PONG');
});
