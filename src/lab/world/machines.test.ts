import { describe, expect, test } from 'vitest';
import { recordCuts } from '../history/cuts.ts';
import { command } from '../lab.ts';
import { Run } from '../run.ts';
import { checkScenario } from '../scenario/check.ts';

async function start(nodes = {}, options = {}) {
  const topology = { mode: 'replication', config: { 'repl-diskless-sync-delay': 0 }, nodes };
  const run = new Run(checkScenario({ version: 1, topology }), options);
  const cuts = recordCuts(run);
  await run.advanceTo(0);
  /** The replicas that get a write that m1 takes after they have had time to sync. */
  const followers = async () => {
    await run.advanceTo(run.nowNs + 3e9);
    const value = String(run.nowNs);
    await command(run, 'm1', ['SET', 'probe', value]);
    await run.advanceTo(run.nowNs + 2e9);
    const names = [];
    for (const name of run.world.nodes.keys())
      if (name !== 'm1' && (await command(run, name, ['GET', 'probe'])) === value) names.push(name);
    return names.sort();
  };
  return { run, world: run.world, followers, drawn: () => cuts.items.at(-1).cuts };
}

describe('a cut', () => {
  test.each([
    ['the host', { r2: { host: 'b' } }, ['b'], ['r1']],
    ['the only node on the host', { r2: { host: 'b' } }, ['r2'], ['r1']],
    ['every node on the host', { r1: { host: 'b' }, r2: { host: 'b' } }, ['r1', 'r2'], []],
  ])('that names %s holds a replica that is added there later', async (_, nodes, side, reached) => {
    const { run, followers, drawn } = await start(nodes);
    await run.do({ cut: [side, ['m1']] });
    await run.do({ add: 'late', host: 'b', replicaOf: 'm1' });
    expect(await followers()).toEqual(reached);
    expect(drawn()[0].from).toContain('late');
    await run.do({ heal: 'all' });
    expect(await followers()).toEqual(['late', 'r1', 'r2']);
    expect(drawn()).toEqual([]);
  });

  test('that names one node of a shared host leaves the others there alone', async () => {
    const { run, followers } = await start({ r1: { host: 'b' }, r2: { host: 'b' } });
    await run.do({ cut: [['r2'], ['m1']] });
    await run.do({ add: 'late', host: 'b', replicaOf: 'm1' });
    await run.do({ restart: 'r2' });
    expect(await followers()).toEqual(['late', 'r1']);
  });

  test('can part two nodes of one host', async () => {
    const { run, followers } = await start({ r1: { host: 'm1' }, r2: { host: 'm1' } });
    await run.do({ cut: [['m1'], ['r1']] });
    expect(await followers()).toEqual(['r2']);
  });

  test.each([{}, { r1: { host: 'b' }, r2: { host: 'b' } }])(
    'stays with the old machine when a node is replaced (%j)',
    async (nodes) => {
      const { run, followers, drawn } = await start(nodes);
      await run.do({ cut: [['r2'], ['m1']] });
      await run.do({ replace: 'r2' });
      expect(await followers()).toEqual(['r1', 'r2']);
      expect(drawn()).toEqual([{ from: [], to: ['m1'], isOneWay: false }]);
    },
  );

  test('holds a name that comes back on the same machine, and not one that comes back elsewhere', async () => {
    const { run, followers } = await start();
    await run.do({ cut: [['r1', 'r2'], ['m1']] });
    for (const remove of ['r1', 'r2']) await run.do({ remove });
    await run.do({ add: 'r1', replicaOf: 'm1' });
    await run.do({ add: 'r2', replicaOf: 'm1', host: 'elsewhere' });
    expect(await followers()).toEqual(['r2']);
  });

  test('that is one way is known by its direction', async () => {
    const { run, world } = await start();
    await run.do({ cut: [['m1'], ['r1']], oneWay: true });
    const [m1, r1, r2] = world.nodes.values();
    expect([world.canReach(m1, r1), world.canReach(r1, m1), world.canReach(m1, r2)]).toEqual([
      false,
      true,
      true,
    ]);
  });
});

describe('names and addresses', () => {
  test.each([{}, { firstLoopbackPort: 7000 }])(
    'an address leads to the node that is there (%j)',
    async (options) => {
      const { run, world } = await start({ r1: { host: 'b' }, r2: { host: 'b' } }, options);
      for (const node of world.nodes.values()) {
        expect(world.nodeAt(node.address)).toBe(node);
        expect(world.nodeAt({ host: node.name, port: node.port })).toBe(node);
      }
      const { address } = world.nodes.get('r2');
      await run.do({ replace: 'r2' });
      expect(world.nodeAt(address)).toBeUndefined();
      expect(world.nodeAt(world.nodes.get('r2').address)).toBe(world.nodes.get('r2'));
      expect(world.nodeAt({ host: 'nobody', port: 6379 })).toBeUndefined();
    },
  );

  test("a new host does not take a node's name away from it", async () => {
    const { run, world } = await start({ m1: { host: 'a' } });
    await run.do({ add: 'other', host: 'm1' });
    expect(world.nodeAt({ host: 'm1', port: 6379 })?.name).toBe('m1');
  });
});
