import { describe, expect, test } from 'vitest';
import { command } from '../lab/lab.ts';
import { Run } from '../lab/run.ts';
import { checkScenario } from '../lab/scenario/check.ts';

async function started(topology) {
  const run = new Run(checkScenario({ version: 1, topology }));
  await run.advanceTo(0);
  const logOf = (name) => run.transcript.logs().flatMap(({ node, text }) => (node === name ? text : []));
  return {
    run,
    logOf,
    node: (name) => run.world.nodes.get(name),
    wait: (ms) => run.advanceTo(run.nowNs + ms * 1e6),
  };
}

describe('a sentinel that cannot save its config', () => {
  const topology = { mode: 'sentinel', sentinelConfig: { 'down-after-milliseconds': 1000 } };

  test('keeps a change, answers with an error, and still fails over', async () => {
    const { run, node, wait, logOf } = await started(topology);
    for (const name of ['s1', 's2', 's3']) node(name).machine.disk.capacityBytes = 0;
    for (const line of [
      'FLUSHCONFIG',
      'SET mymaster parallel-syncs 5',
      'CONFIG SET resolve-hostnames yes',
      'MONITOR x 10.9.9.9 1 1',
      'REMOVE x',
    ])
      expect(await command(run, 's1', `SENTINEL ${line}`.split(' '))).toEqual({
        error: 'ERR Failed to save config file. Check server logs.',
      });
    expect(JSON.stringify(await command(run, 's1', ['SENTINEL', 'MASTER', 'mymaster']))).toContain(
      '"parallel-syncs","5"',
    );
    await run.do({ kill: 'm1' });
    await wait(10_000);
    expect(logOf('s2')).toContain(
      'WARNING: Sentinel was not able to save the new configuration on disk!!!: No space left on device',
    );
    expect(logOf('s2')).toContainEqual(expect.stringMatching(/^\+switch-master/));
  });

  test('does not start on a read-only volume', async () => {
    const { run, node, logOf } = await started(topology);
    node('s1').volume.isReadOnly = true;
    await run.do({ restart: 's1' });
    expect([node('s1').isUp, logOf('s1').at(-1)]).toEqual([
      false,
      'Sentinel config file /data/sentinel.conf is not writable: Read-only file system. Exiting...',
    ]);
  });
});

describe('a cluster node that cannot save nodes.conf', () => {
  const topology = { mode: 'cluster', config: { 'cluster-node-timeout': 2000 } };

  test('exits before its vote leaves', async () => {
    const { run, node, wait, logOf } = await started(topology);
    const votes = [];
    run.world.simulation.network.sent.on(
      ({ from, payload }) => payload?.type === 'auth-ack' && votes.push(from.process.name),
    );
    run.world.reported.on(
      (_, { type }) => type === 'electionStarted' && (node('m2').machine.disk.capacityBytes = 0),
    );
    await run.do({ kill: 'm1' });
    await wait(6000);
    expect([votes, node('m2').isUp]).toEqual([['m3'], false]);
    expect(logOf('m2').slice(-2)).toEqual([
      'Failed after writing (0) bytes to tmp cluster config file: No space left on device',
      "Fatal: can't update cluster config file.",
    ]);
  });

  test('refuses CLUSTER SAVECONFIG and lives, but does not start on a read-only volume', async () => {
    const { run, node, logOf } = await started(topology);
    node('m1').volume.isReadOnly = true;
    expect(await command(run, 'm1', ['CLUSTER', 'SAVECONFIG'])).toEqual({
      error: 'ERR error saving the cluster node config: Read-only file system',
    });
    expect(node('m1').isUp).toBe(true);
    await run.do({ restart: 'm1' });
    expect([node('m1').isUp, logOf('m1').at(-1)]).toEqual([
      false,
      "Can't open nodes.conf in order to acquire a lock: Read-only file system",
    ]);
  });

  test('does not start on a full disk with no nodes.conf', async () => {
    const { run, node, logOf } = await started(topology);
    node('m1').machine.disk.capacityBytes = 0;
    await run.do({ restart: 'm1', wipe: true });
    expect([node('m1').isUp, logOf('m1').at(-1)]).toEqual([
      false,
      "Fatal: can't update cluster config file.",
    ]);
  });
});
