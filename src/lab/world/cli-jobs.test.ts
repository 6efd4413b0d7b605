import { describe, expect, test } from 'vitest';
import { SECOND } from '../../sim/time.ts';
import { slotOf } from '../../sharding/slots.ts';
import { clusterSummary } from '../../redis/cluster/inspect.ts';
import { createLab } from '../lab.ts';
import { Run } from '../run.ts';
import { readScenario } from '../scenario/read.ts';

async function start(topology: object, extras = {}) {
  const run = new Run(await readScenario({ version: 1, topology, ...extras }));
  await run.advanceTo(0);
  const wait = (seconds: number) => run.advanceTo(run.nowNs + Math.round(seconds * SECOND));
  const last = () => run.transcript.programs().at(-1)!;
  const cli = async (line: string, options = {}) => {
    await run.do({ cli: line, ...options });
    for (let left = 6000; last().status === null && left > 0; left--) await wait(0.01);
    return last();
  };
  const summary = (name: string) => clusterSummary(run.world.nodes.get(name)!.server!)!;
  const slots = (name: string) =>
    summary(name)
      .slots.map((range) => range.join('-'))
      .join();
  return { run, wait, last, cli, summary, slots };
}

const CLUSTER = { mode: 'cluster', replicas: 0, config: { 'cluster-node-timeout': 5000 } };

describe('commands', () => {
  test('options choose the node, database, protocol and format', async () => {
    const { cli } = await start({ mode: 'standalone', masters: 2, config: { requirepass: 'pw' } });
    const output = async (line: string) => (await cli(`-a pw --no-auth-warning ${line}`)).output;
    expect(await output('-h m2 -n 3 -r 2 incr n')).toBe('(integer) 1\n(integer) 2\n');
    expect(await output('-n 3 get n')).toBe('(nil)\n');
    expect(await output('-h m2 -p 6379 -n 3 --raw get n')).toBe('2\n');
    expect(await output('-3 hgetall none')).toBe('(empty hash)\n');
    expect(await cli('-e ping')).toMatchObject({ status: 1, output: 'NOAUTH Authentication required.\n' });
  });

  test('an address where nothing answers is an error', async () => {
    const { run, cli } = await start({ mode: 'standalone' });
    expect((await cli('-h nowhere ping')).output).toContain('nowhere:6379: Name or service not known');
    await run.do({ kill: 'm1' });
    expect(await cli('ping')).toMatchObject({
      status: 1,
      output: 'Could not connect to Redis at 10.0.0.1:6379: Connection refused\n',
    });
  });

  test('a line that redis-cli would refuse is refused as a step', async () => {
    const { run } = await start({ mode: 'standalone' });
    await expect(run.do({ cli: '--cluster-slot 5' })).rejects.toThrow(
      "bad number of args for: '--cluster-slot'",
    );
    await expect(run.do({ cli: '--cluster add-node n1' })).rejects.toThrow('add-node newcomer node');
    await expect(run.do({ cli: '-r many ping' })).rejects.toThrow('Expected a number after -r');
  });

  test('a subscriber prints until it is interrupted', async () => {
    const { run, wait, cli } = await start({ mode: 'standalone' });
    await run.do({ cli: '-3 subscribe news', client: 'reader' });
    await wait(0.1);
    expect((await cli('publish news hi')).output).toBe('(integer) 1\n');
    await run.do({ hangUp: 'reader' });
    expect(run.transcript.programs()[0]).toMatchObject({
      status: 130,
      output: expect.stringMatching(/3\) "hi"\n$/),
    });
    expect((await cli('publish news hi')).output).toBe('(integer) 0\n');
  });

  test('--pipe loads keys that --scan, --bigkeys and --hotkeys find', async () => {
    const config = { 'maxmemory-policy': 'allkeys-lfu', 'lfu-log-factor': 0 };
    const { cli } = await start({ mode: 'standalone', config });
    const input = `${Array.from({ length: 50 }, (_, id) => `SET k${id} v\n`).join('')}RPUSH l a b c\nNOPE\n`;
    expect(await cli('--pipe', { input })).toMatchObject({
      status: 1,
      output: expect.stringContaining('errors: 1, replies: 52'),
    });
    expect((await cli('--scan --pattern k4?')).output.trim().split('\n')).toHaveLength(10);
    expect((await cli('--bigkeys')).output).toContain(`Biggest   list found '"l"' has 3 items`);
    await cli('-r 20 get k7');
    // A counter starts at 5, and --bigkeys has read the key once.
    expect((await cli('--hotkeys')).output).toContain(
      'keyspace!\nhot key found with counter: 26\tkeyname: "k7"',
    );
  });

  test('-c and `follow` go where MOVED says, and a run line may be redis-cli', async () => {
    const lab = await createLab({ version: 1, topology: { mode: 'cluster', replicas: 0 } });
    expect(await lab.command('m1', ['redis-cli', 'set', 'foo', '1'])).toBe(
      '(error) MOVED 12182 10.0.0.3:6379\n',
    );
    expect(await lab.command('m1', ['redis-cli', '-c', 'set', 'foo', '1'])).toBe('OK\n');
    await lab.do({ run: 'INCR foo', node: 'm1', follow: true });
    await lab.advance(10);
    expect(await lab.command('m3', ['GET', 'foo'])).toBe('2');
  });
});

describe('--cluster', () => {
  // The ranges and epochs are as measured on Redis 7.2.5.
  test.each([
    [3, '0-5460 5461-10922 10923-16383'],
    [4, '0-4095 4096-8191 8192-12287 12288-16383'],
    [5, '0-3276 3277-6553 6554-9829 9830-13106 13107-16383'],
  ])('create shares the slots among %i masters', async (count, ranges) => {
    const { cli, slots, summary } = await start({ ...CLUSTER, spares: count });
    const names = Array.from({ length: count }, (_, index) => `n${index + 1}`);
    expect((await cli(`--cluster create ${names.join(' ')} --cluster-yes`)).status).toBe(0);
    expect(names.map(slots).join(' ')).toBe(ranges);
    expect(names.map((name) => summary(name).configEpoch)).toEqual(names.map((_, index) => index + 1));
  });

  test('a new master takes one new epoch, however many slots it gets', async () => {
    const { cli, wait, slots, summary } = await start({ ...CLUSTER, spares: 1 });
    await cli('--cluster add-node n1 m1:6379');
    await wait(6);
    await cli('--cluster reshard m1 --cluster-from all --cluster-to n1 --cluster-slots 10 --cluster-yes');
    expect(slots('n1')).toBe('0-2,5461-5464,10923-10925');
    expect(['m1', 'm2', 'm3', 'n1'].map((name) => summary(name).configEpoch)).toEqual([1, 2, 3, 4]);
  });

  test('create keeps replicas off their masters’ hosts', async () => {
    const nodes = Object.fromEntries([1, 2, 3, 4, 5, 6].map((id) => [`n${id}`, { host: `h${id % 3}` }]));
    const { run, cli, summary } = await start({ ...CLUSTER, spares: 6, nodes });
    await cli('--cluster create n1 n2 n3 n4 n5 n6 --cluster-replicas 1', { input: 'yes' });
    const all = [...run.world.nodes.values()].map(({ name, machine }) => ({
      ...summary(name),
      host: machine.name,
    }));
    const apart = all.filter(({ masterId, host }) =>
      all.some((other) => other.id === masterId && other.host !== host),
    );
    expect(apart).toHaveLength(3);
  });

  test('questions are answered by the client’s next lines, and without one nothing moves', async () => {
    const { run, cli, wait, slots } = await start(CLUSTER);
    expect(
      (await cli('--cluster reshard m1 --cluster-from m1 --cluster-to m2 --cluster-slots 2')).status,
    ).toBe(1);
    expect(slots('m1')).toBe('0-5460');
    for (const line of ['redis-cli --cluster reshard m1', 'lots', '2', 'm2', 'm1', 'done', 'yes']) {
      await run.do({ run: line, node: 'm1', client: 'me' });
      await wait(0.1);
    }
    expect(slots('m2')).toBe('0-1,5461-10922');
  });

  test('fix finishes a slot that an interrupted reshard left open', async () => {
    const { run, cli, wait, summary, slots } = await start(CLUSTER);
    const tag = Array.from({ length: 100_000 }, (_, id) => `t${id}`).find((each) => slotOf(each) === 0);
    const keys = Array.from({ length: 100 }, (_, id) => `{${tag}}${id}`);
    await cli(`mset ${keys.map((key) => `${key} v`).join(' ')}`);
    await run.do({
      cli: '--cluster reshard m1 --cluster-from m1 --cluster-to m2 --cluster-slots 1 --cluster-pipeline 1 --cluster-yes',
    });
    await wait(0.07);
    await run.do({ hangUp: 'cli' });
    expect(summary('m1').migrating).toHaveLength(1);
    const reads = { input: keys.map((key) => `get ${key}`).join('\n') };
    expect((await cli('', reads)).output).toMatch(/\(error\) ASK 0/);
    expect((await cli('-c', reads)).output.match(/"v"/g)).toHaveLength(100);
    expect(await cli('--cluster check m1')).toMatchObject({
      status: 1,
      output: expect.stringContaining('slots are open: 0.'),
    });
    expect((await cli('--cluster rebalance m1')).output).toContain('Please fix your cluster problems');
    expect((await cli('--cluster fix m1')).output).toContain('>>> Case 2: Moving all the 0 slot keys');
    expect(slots('m2')).toBe('0-0,5461-10922');
    expect((await cli('-h m2 dbsize')).output).toBe('(integer) 100\n');
  });

  test('fix returns stray keys to their owner, and covers slots that nobody has', async () => {
    const { cli, summary, wait } = await start(CLUSTER);
    await cli(`cluster setslot 12182 importing ${summary('m3').id}`);
    await cli('', { input: 'asking\nset foo stray' });
    expect((await cli('--cluster fix m1')).output).toContain(
      '*** Found keys about slot 12182 in non-owner node',
    );
    await wait(5);
    expect((await cli('-c get foo')).output).toBe('"stray"\n');
    await cli('--cluster call m1 cluster delslots 7');
    expect((await cli('--cluster fix m1 --cluster-yes')).status).toBe(1);
    expect((await cli('--cluster fix m1', { input: 'yes' })).output).toContain('>>> Covering slot 7 with');
    await wait(5);
    expect((await cli('--cluster check m1')).status).toBe(0);
  });

  test('fix will not give away the slots of a master that it cannot reach', async () => {
    const { run, cli, slots } = await start(CLUSTER);
    await run.do({ kill: 'm3' });
    expect((await cli('--cluster fix m1', { input: 'yes' })).output).toContain(
      '1 unreachable masters is dangerous',
    );
    expect([slots('m1'), slots('m2')]).toEqual(['0-5460', '5461-10922']);
  });

  test('a cold cluster forms with r1 following m1, and so on round', async () => {
    const config = { requirepass: 'a b', masterauth: 'a b' };
    const { wait, summary, slots } = await start(
      { mode: 'cluster', replicas: 2, spares: 1, config },
      { start: 'cold' },
    );
    await wait(8);
    for (let id = 1; id <= 6; id++)
      expect(summary(`r${id}`).masterId).toBe(summary(`m${((id - 1) % 3) + 1}`).id);
    expect([summary('m2').state, slots('m2'), summary('n1').knownNodeCount]).toEqual(['ok', '5461-10922', 1]);
  });
});
