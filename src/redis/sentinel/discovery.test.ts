import { describe, expect, test } from 'vitest';
import { SentinelBench } from './testing.ts';

const ID = 'a'.repeat(40);
const hello = (ip, id, name = 'mymaster') =>
  `PUBLISH __sentinel__:hello ${ip},26379,${id},0,${name},10.0.0.1,6379,0`;

describe('discovery', () => {
  test('rule 11: hellos go out every 2 s, reach replicas twice and move the offset', () => {
    const lab = new SentinelBench({ replicas: [''] });
    const listeners = ['m1', 'r1'].map((name) => lab.connect(name));
    for (const listener of listeners) listener.run('SUBSCRIBE __sentinel__:hello');
    const offset = lab.ask('m1', 'ROLE')[1];
    lab.advance(20_400);
    const [onMaster, onReplica] = listeners.map(({ pushes }) => pushes.length);
    expect(onMaster).toBeCloseTo(30, -0.7);
    expect(onReplica).toBeCloseTo(60, -0.9);
    expect(listeners[0].pushes[0][2]).toMatch(
      /^10\.0\.0\.[345],26379,[\da-f]{40},0,mymaster,10\.0\.0\.1,6379,0$/,
    );
    expect(lab.ask('m1', 'ROLE')[1] - offset).toBeGreaterThan(onMaster * 100);
  });

  test("rule 11: only the master's own replicas are found", () => {
    const lab = new SentinelBench({ replicas: ['', 'replicaof 10.0.0.2 6379'] });
    expect(lab.view('s1').replicas.map(({ ip }) => ip)).toEqual(['10.0.0.2']);
    expect(lab.view('s1').knownSentinels).toBe(3);
  });

  test('a restart brings back the id, the replicas and the peers from the file', () => {
    const lab = new SentinelBench();
    const { id } = lab.sentinelView('s1');
    lab.kill('m1', 's2', 's3');
    lab.restart('s1');
    expect(lab.sentinelView('s1')).toMatchObject({
      id,
      masters: [{ knownSentinels: 3, replicas: [{}, {}] }],
    });
  });

  test('masters share one link to a peer, and its move or replacement holds for all', () => {
    const lab = new SentinelBench({
      replicas: [],
      sentinelCount: 1,
      sentinelConfig: 'sentinel monitor other 10.0.0.1 6379 2',
    });
    const peers = () =>
      lab.sentinelView('s1').masters.map((master) => master.peers.map(({ ip, id }) => `${id[0]} ${ip}`));
    lab.ask('s1', hello('10.0.0.50', ID));
    lab.ask('s1', hello('10.0.0.50', ID, 'other'));
    lab.advance(200);
    expect(lab.ask('s1', 'SENTINEL SENTINELS other')[0].join(' ')).toContain('link-refcount 2');
    expect(
      lab.node('s1').process.endpoints.filter(({ purpose }) => purpose === 'sentinel-peer'),
    ).toHaveLength(1);

    const movedMs = lab.nowMs;
    lab.ask('s1', hello('10.0.0.51', ID));
    expect(peers()).toEqual([['a 10.0.0.51'], ['a 10.0.0.51']]);
    lab.ask('s1', hello('10.0.0.51', 'b'.repeat(40)));
    expect(peers()).toEqual([['b 10.0.0.51'], []]);
    expect(lab.eventsOf('s1', movedMs)).toBe(
      '+sentinel-address-switch +sentinel-address-update +sentinel-invalid-addr +sentinel',
    );
  });
});
