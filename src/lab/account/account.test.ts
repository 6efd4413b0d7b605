import { describe, expect, test } from 'vitest';
import { msToNs } from '../../sim/time.ts';
import { ReadBack, UNIQUE_WRITES } from '../chaos/read-back.ts';
import { History } from '../history/history.ts';
import { findingsProbe } from '../probes/checks.ts';
import { electionProbe } from '../probes/election/probe.ts';
import { gossipProbe } from '../probes/gossip.ts';
import { RECORDERS } from '../probes/probes.ts';
import { slotsProbe } from '../probes/slots.ts';
import { reportOn, runToEnd } from '../report.ts';
import { Run } from '../run.ts';
import { checkScenario } from '../scenario/check.ts';

const QUICK = { save: '', 'repl-diskless-sync-delay': 0 };
const cluster = (more = {}) => ({
  mode: 'cluster',
  config: { ...QUICK, 'cluster-node-timeout': 1000 },
  ...more,
});
const sentinel = (more = {}) => ({
  mode: 'sentinel',
  config: QUICK,
  sentinelConfig: { 'down-after-milliseconds': 1000 },
  ...more,
});
const WRITER = { name: 'app', rate: 60, ...UNIQUE_WRITES };
const CLUSTER_NODES = ['m1', 'm2', 'm3', 'r1', 'r2', 'r3'];
const cutOff = (at, name, all) => ({ at, cut: [[name], all.filter((other) => other !== name)] });
const reshard = (at, from, to, count) => ({
  at,
  cli: `--cluster reshard m1 --cluster-from ${from} --cluster-to ${to} --cluster-slots ${count} --cluster-yes`,
});

/** Plays a scenario as the page does, and gives what its views would show at the end or at an earlier moment. */
async function play(topology, steps, untilMs, load = [WRITER]) {
  const run = new Run(checkScenario({ version: 1, topology, load, steps }));
  const [history, readBack] = [new History(run, RECORDERS), new ReadBack(run.world)];
  await run.advanceTo(msToNs(untilMs));
  const at = (nowMs = untilMs) => ({ history, transcript: run.transcript, nowMs });
  return {
    run,
    readBack,
    summary: reportOn(history.checkers).summary,
    news: history.events.news.items,
    votes: (ms?) => electionProbe.fromJournal(at(ms), { selected: undefined }),
    gossip: (ms?) => gossipProbe.fromJournal(at(ms), {}).story,
    diagnosis: (ms?) => findingsProbe.fromJournal(at(ms), {}).diagnosis,
    slots: (ms?) => slotsProbe.fromJournal(at(ms), { key: 'k' }),
  };
}

const countedIn = ({ voices }) => voices.filter(({ mark }) => mark === 'counted').map(({ name }) => name);
const kindsOf = (items) => items.map(({ kind }) => kind);

describe('Votes', () => {
  test('does not count a replaced master among the voters of the next election', async () => {
    const { votes } = await play(
      cluster(),
      [
        { at: 0, kill: 'm1' },
        { at: 5000, kill: 'm2' },
      ],
      10_000,
    );
    const { subject, phase, ballot, suspicion } = votes();
    expect([subject, phase]).toEqual(['m2', 'over']);
    expect(ballot).toMatchObject({ counter: 'r2', voterCount: 3, needed: 2 });
    expect([countedIn(ballot), countedIn(suspicion)]).toEqual([
      ['m3', 'r1'],
      ['m3', 'r1'],
    ]);
    expect(votes(4999).subject).toBe('m1');
  });

  test('and Gossip are about the master that was cut off, and not about those that it suspects', async () => {
    const { votes, gossip } = await play(cluster(), [cutOff(2000, 'm1', CLUSTER_NODES)], 15_000);
    expect(votes()).toMatchObject({ subject: 'm1', phase: 'over', ballot: { counter: 'r1' } });
    expect(gossip()).toMatchObject({ subject: 'm1', atMs: 2000, trouble: 'cutOff' });
  });

  test('says that an ordered failover needed no quorum, and that a false alarm was called off', async () => {
    const ordered = await play(
      sentinel(),
      [{ at: 100, run: 'SENTINEL FAILOVER mymaster', node: 's2' }],
      5000,
    );
    expect(ordered.votes()).toMatchObject({
      phase: 'over',
      suspicion: { isWaived: true },
      ballot: { counter: 's2', isWaived: true },
    });
    expect(kindsOf(ordered.news)).not.toContain('tryFailover');
    const steps = [
      { at: 0, kill: 's1' },
      { at: 0, kill: 's2' },
      { at: 0, pause: 'm1' },
      { at: 4000, resume: 'm1' },
    ];
    expect((await play(sentinel(), steps, 6000)).votes()).toMatchObject({
      subject: 'm1',
      phase: 'calledOff',
    });
  });
});

describe('a shard that is wiped', () => {
  test('has its writes counted as lost, and its outage explained', async () => {
    const { summary, readBack, diagnosis, news } = await play(
      cluster(),
      [{ at: 3000, restart: 'm1', wipe: true }],
      20_000,
    );
    expect(summary.lostWrites).toBeGreaterThan(40);
    expect(readBack.missingFrom(CLUSTER_NODES)).toEqual([summary.lostWrites, summary.lostWrites]);
    expect(summary.masters).toEqual(['m2', 'm3']);
    expect(diagnosis()).toMatchObject({ outlook: 'stuck', master: { name: 'm1', trouble: 'stranger' } });
    expect(kindsOf(diagnosis().reasons)).toEqual(['cameBackEmpty', 'neverPingedAgain']);
    expect(news.at(-1).tone).toBe('fault');
    expect(news.find(({ kind }) => kind === 'writesLost').detail).toBe(summary.lostWrites);
  });

  test('is mended by the command that the diagnosis names', async () => {
    const steps = [
      { at: 3000, restart: 'm1', wipe: true },
      { at: 10_000, run: 'CLUSTER FAILOVER FORCE', node: 'r1' },
    ];
    const { summary, diagnosis } = await play(cluster(), steps, 15_000);
    expect([summary.masters, diagnosis()]).toEqual([['r1', 'm2', 'm3'], undefined]);
  });

  test('loses only the keys that had not been moved off it', async () => {
    const steps = [
      { at: 15_000, load: 'app', rate: 0 },
      reshard(15_100, 'm3', 'm1', 5000),
      { at: 40_000, restart: 'm3', wipe: true },
    ];
    const { summary, readBack } = await play(cluster({ replicas: 0 }), steps, 41_000);
    expect(summary.lostWrites).toBeGreaterThan(10);
    expect(summary.lostWrites).toBeLessThan(50);
    expect(readBack.missingFrom(['m1', 'm2'])).toEqual([summary.lostWrites, summary.lostWrites]);
  });
});

describe('while a master is dead', () => {
  test.each([
    ['no files', {}, true],
    ['an AOF', { appendonly: 'yes' }, false],
  ])('with %s, the count of lost writes is already what a restart finds', async (_, config, isLossy) => {
    const steps = [{ at: 2000, kill: 'm1' }];
    const topology = { mode: 'standalone', config: { ...QUICK, ...config } };
    const dead = await play(topology, steps, 3000);
    const back = await play(topology, [...steps, { at: 3000, restart: 'm1' }], 4000);
    expect(dead.summary.lostWrites > 0).toBe(isLossy);
    expect(back.readBack.missingFrom(['m1'])[0]).toBe(dead.summary.lostWrites);
  });

  test.each([2, 3, 4, 5, 6, 7])('its outage is not over, and has no election, at %i s', async (seconds) => {
    const topology = cluster({
      replicas: 0,
      config: { 'cluster-require-full-coverage': 'no', 'cluster-node-timeout': 500 },
    });
    const { summary } = await play(topology, [{ at: 500, kill: 'm1' }], seconds * 1000);
    expect(summary.outages).toMatchObject([{ isOver: false, toMs: seconds * 1000, phases: undefined }]);
  });
});

test('an outage lasts while writes are refused, though reads succeed', async () => {
  const steps = [{ at: 1000, run: 'CONFIG SET min-replicas-to-write 1', node: 'm1' }];
  const { summary } = await play({ mode: 'standalone' }, steps, 5000, [{ rate: 100, writes: 0.1 }]);
  expect(summary.outages).toMatchObject([{ isOver: false, toMs: 5000 }]);
});

test('an outage belongs to the window in which it happened, and not to the one in which a timeout revealed it', async () => {
  const steps = [
    { at: 1000, pause: 'm1' },
    { at: 6000, resume: 'm1' },
  ];
  const windows = [
    { after: 1100, before: 1900, is: 800 },
    { after: 1900, before: 2900, is: 1000 },
    { after: 8000, is: 0 },
  ];
  const conditions = windows.map((window) => ({ figure: 'outage', ...window }));
  const scenario = {
    version: 1,
    topology: { mode: 'standalone' },
    load: [{ rate: 200 }],
    steps,
    until: 10_000,
    expect: conditions,
  };
  expect((await runToEnd(checkScenario(scenario))).failures).toEqual([]);
});

test.each([sentinel({ replicas: 0 }), { mode: 'standalone' }, cluster({ replicas: 0 })])(
  'an empty stranger in place of m1 is no master in $mode mode',
  async (topology) => {
    const { summary } = await play(topology, [{ at: 1000, replace: 'm1' }], 5000);
    expect(summary.masters).not.toContain('m1');
  },
);

test('a replica that is promoted by hand behind the sentinels’ backs deposes nobody', async () => {
  const { summary } = await play(sentinel(), [{ at: 1000, run: 'REPLICAOF NO ONE', node: 'r1' }], 4000);
  expect(summary).toMatchObject({ masters: ['m1'], lostWrites: 0 });
});

test.each([sentinel, cluster])('the log level changes only the log (%#)', async (topologyOf) => {
  const [loud, quiet] = await Promise.all(
    ['notice', 'nothing'].map((loglevel) => {
      const { config, sentinelConfig, mode } = topologyOf();
      const topology = {
        mode,
        config: { ...config, loglevel },
        ...(sentinelConfig && { sentinelConfig: { ...sentinelConfig, loglevel } }),
      };
      return play(topology, [{ at: 500, kill: 'm1' }], 8000);
    }),
  );
  expect(quiet.run.transcript.logs()).toEqual([]);
  expect(quiet.summary.outages).toMatchObject([{ phases: { elect: expect.any(Number) } }]);
  // The two config files differ in length, so saving them differs by nanoseconds.
  const toldBy = ({ news }) =>
    news.map(({ kind, node, subject, atMs }) => [kind, node, subject, Math.round(atMs)]);
  expect([toldBy(quiet), quiet.votes().ballot]).toEqual([toldBy(loud), loud.votes().ballot]);
});

test('a replica that overflows its buffer in every full sync is said never to have synced', async () => {
  const config = {
    ...QUICK,
    'client-output-buffer-limit': 'replica 64kb 0 0',
    'repl-backlog-size': '16kb',
    'rdb-key-save-delay': 1000,
  };
  const steps = [
    { at: 0, run: 'DEBUG POPULATE 1000', node: 'm1' },
    { at: 100, add: 'r1', replicaOf: 'm1' },
  ];
  const { summary, news } = await play({ mode: 'standalone', config }, steps, 10_000, [
    { rate: 300, writes: 1, keys: 10, valueSize: 1000 },
  ]);
  expect(summary.unsyncedReplicas).toMatchObject([{ replica: 'r1', master: 'm1', hasEverSynced: false }]);
  expect(summary.unsyncedReplicas[0].failedFullSyncs).toBeGreaterThan(2);
  expect(kindsOf(news)).toContain('syncFailed');
});

test.each([
  [{}, [['m1', 'r1', 'passwordRefused']]],
  [{ masterauth: 'secret' }, []],
])(
  'the news of an old master that returns with the settings %j tells of the refusals %j',
  async (own, expected) => {
    const topology = sentinel({
      replicas: 1,
      config: { ...QUICK, requirepass: 'secret' },
      sentinelConfig: { 'down-after-milliseconds': 1000, 'auth-pass': 'secret' },
      nodes: { m1: { config: own }, r1: { config: { masterauth: 'secret' } } },
    });
    const steps = [
      { at: 0, kill: 'm1' },
      { at: 5000, restart: 'm1' },
    ];
    const { news } = await play(topology, steps, 30_000, []);
    const refused = news.filter(({ kind }) => kind === 'replicaRefused');
    expect(kindsOf(news)).toContain('demoted');
    expect(refused.map(({ node, subject, refusal }) => [node, subject, refusal.kind])).toEqual(expected);
  },
);

describe('“Why no failover?”', () => {
  const ALL = ['m1', 'r1', 'r2', 's1', 's2', 's3'];

  test('is not asked when only one sentinel is cut off', async () => {
    const { diagnosis } = await play(sentinel(), [cutOff(500, 's3', ALL)], 10_000);
    expect([2000, 5000, 10_000].map(diagnosis)).toEqual([undefined, undefined, undefined]);
  });

  test.each([sentinel(), cluster()])(
    'is never asked once a replica has taken over, in $mode mode',
    async (topology) => {
      const { diagnosis, news } = await play(topology, [{ at: 500, kill: 'm1' }], 10_000);
      const { atMs } = news.find(({ kind }) => kind === 'promoted' || kind === 'won');
      expect(diagnosis(1400)).toMatchObject({ outlook: 'waiting' });
      expect(Array.from({ length: 50 }, (_, step) => diagnosis(atMs + step * 100)).filter(Boolean)).toEqual(
        [],
      );
    },
  );

  test('does not call a replica behind a cut down', async () => {
    const steps = [
      { at: 0, kill: 'r2' },
      { at: 0, cut: [['r1'], ['s1', 's2', 's3']] },
      { at: 3000, kill: 'm1' },
    ];
    const { diagnosis } = await play(sentinel(), steps, 10_000);
    expect(diagnosis().reasons).toEqual(
      expect.arrayContaining([
        { kind: 'unfit', replica: 'r1', why: 'disconnected' },
        { kind: 'unfit', replica: 'r2', why: 'down' },
      ]),
    );
  });

  test('is answered for a master that was removed with no replica', async () => {
    const { diagnosis } = await play(cluster({ replicas: 0 }), [{ at: 500, remove: 'm1' }], 5000);
    expect(diagnosis()).toEqual({
      outlook: 'stuck',
      master: { name: 'm1', trouble: 'removed' },
      reasons: [{ kind: 'noReplica', master: 'm1' }],
    });
  });
});

describe('the narration of redis-cli', () => {
  test('tells the end of a reshard', async () => {
    const { news, slots } = await play(cluster(), [reshard(500, 'm1', 'm2', 200)], 6000);
    expect(news.at(-1)).toMatchObject({ kind: 'cliDone', subject: 'reshard' });
    expect(slots().openSlots).toEqual([]);
  });

  test('tells that a node was taken out, and not that the cluster is down', async () => {
    const { news } = await play(cluster(), [{ at: 500, cli: '--cluster del-node m1 r3' }], 6000);
    expect(kindsOf(news)).toContain('leftCluster');
    expect(news.filter(({ tone }) => tone === 'fault')).toEqual([]);
  });

  test('tells that the receiver died, and the slot is half moved and not moving', async () => {
    const steps = [
      { at: 0, run: 'DEBUG POPULATE 60000', node: 'm1' },
      { at: 400, slow: 'm2', latency: 20 },
      reshard(500, 'm1', 'm2', 200),
    ];
    const moving = await play(cluster({ replicas: 0 }), steps, 3000, []);
    const atMs = Array.from({ length: 200 }, (_, step) => 2000 + step * 5).find(
      (ms) => moving.slots(ms).openSlots.length > 0 && moving.slots(ms - 60).openSlots.length > 0,
    );
    expect(moving.slots(atMs).openSlots).toMatchObject([{ from: 'm1', to: 'm2', isMoving: true }]);
    const { news, slots } = await play(
      cluster({ replicas: 0 }),
      [...steps, { at: atMs, kill: 'm2' }],
      10_000,
      [],
    );
    expect(slots().openSlots).toMatchObject([{ from: 'm1', to: 'm2', isMoving: false }]);
    expect(kindsOf(news)).toContain('cliFailed');
    expect(kindsOf(news)).not.toContain('exited');
  });
});
