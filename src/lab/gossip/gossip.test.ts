import { describe, expect, test } from 'vitest';
import { GOSSIP_LAB } from '../../lessons/gossip.ts';
import { msToNs } from '../../sim/time.ts';
import { History } from '../history/history.ts';
import { busMarksProbe, gossipProbe } from '../probes/gossip.ts';
import { RECORDERS } from '../probes/probes.ts';
import { Run } from '../run.ts';
import { checkScenario } from '../scenario/check.ts';

const MEET = { at: 1000, run: 'CLUSTER MEET 10.0.0.1 6379', node: 'n1' };
const KILL = { at: 1000, kill: 'm6' };

async function play(steps, untilMs, topology = {}, recorders = RECORDERS) {
  const run = new Run(
    checkScenario({ ...GOSSIP_LAB, topology: { ...GOSSIP_LAB.topology, ...topology }, steps }),
  );
  const history = new History(run, recorders);
  await run.advanceTo(msToNs(untilMs));
  const at = (nowMs) => ({ history, transcript: run.transcript, nowMs });
  return {
    run,
    answer: (ms = untilMs) => gossipProbe.fromJournal(at(ms), {}),
    story: (ms = untilMs): any => gossipProbe.fromJournal(at(ms), {}).story,
    marks: (ms) => busMarksProbe.fromJournal(at(ms), {}),
    moments: history.moments.ofProbes(new Set(['gossip'])).flatMap((track) => track.items),
  };
}

describe('a newcomer', () => {
  test('is the story from the instant of the MEET, and stays it once all know', async () => {
    const { answer, story } = await play([MEET], 60_000);
    expect(answer(999).calm).toMatchObject({ nodeCount: 10, stranger: 'n1' });
    expect(story(1000)).toMatchObject({ phase: 'meeting', subject: 'n1', contact: 'm1', knowingCount: 0 });
    expect(story()).toMatchObject({ phase: 'known', knowingCount: 10, nodeCount: 10 });
  });

  test('has Auto stop for the MEET, the handshake, three tellings and the end', async () => {
    const { story, moments } = await play([MEET], 10_000);
    const stops = [...new Set(moments.map(({ atMs }) => atMs))].map((ms) => story(ms));
    expect(stops.map(({ knowingCount }) => knowingCount)).toEqual([0, 1, 1, 2, 2, 3, 3, 4, 10]);
    expect(stops[2].featured.mentions).toContain('n1');
  });

  test('is news that does not wait for a dead node', async () => {
    const { story } = await play([{ at: 500, kill: 'm6' }, MEET], 15_000);
    expect(story()).toMatchObject({ phase: 'known', knowingCount: 9, nodeCount: 9 });
  });

  test('is carried by no heartbeat before anyone knows it', async () => {
    const { marks, story } = await play([MEET], 10_000);
    const hasNews = (ms) => marks(ms).some(({ kind }) => kind === 'news');
    expect([hasNews(1001), hasNews(story().settledAtMs)]).toEqual([false, true]);
  });
});

describe('a failure', () => {
  test('goes from timers to reports to a broadcast, and Auto follows the deciding report', async () => {
    const { story, moments } = await play([KILL], 12_000);
    const phases = moments.map(({ atMs }) => story(atMs).phase);
    expect([...new Set(phases)]).toEqual(['silent', 'suspected', 'reported', 'declared', 'agreed']);
    const { leader } = story();
    expect(leader).toMatchObject({ tally: 6, majority: 6, masterCount: 10, failedBy: leader.name });
    expect(story(leader.failedAtMs - 0.01).featured.to).toBe(leader.name);
  });

  test('of half the masters is never agreed', async () => {
    const kills = [6, 7, 8, 9, 10].map((number) => ({ at: 1000, kill: `m${number}` }));
    const { story } = await play(kills, 30_000);
    expect(story()).toMatchObject({ subject: 'm6', phase: 'noMajority', witnessCount: 5, agreeingCount: 0 });
  });

  test.each([
    [{ restart: 'm6' }, { phase: 'recovered', trouble: undefined, agreeingCount: 0 }],
    [
      { restart: 'm6', wipe: true },
      { phase: 'agreed', trouble: 'replaced' },
    ],
    [{ remove: 'm6' }, { phase: 'agreed', trouble: 'removed' }],
  ])('followed by %j ends as %j', async (action, ending) => {
    const { story } = await play([KILL, { at: 10_000, ...action }], 30_000);
    expect(story()).toMatchObject({ atMs: 1000, ...ending });
  });

  test('with no fault behind it is timed from the first suspicion', async () => {
    const { story } = await play(
      [
        { at: 0, restart: 'm6' },
        { at: 1000, run: 'DEBUG SLEEP 12', node: 'm6' },
      ],
      30_000,
    );
    expect(story()).toMatchObject({ phase: 'recovered' });
    expect(story(12_000)).toMatchObject({
      subject: 'm6',
      trouble: 'late',
      isTimedFromFault: false,
      phase: 'agreed',
    });
  });
});

test('recording the stories leaves the run as it is', async () => {
  const steps = [MEET, { ...KILL, at: 6000 }];
  const [watched, unwatched] = [await play(steps, 15_000), await play(steps, 15_000, {}, [])];
  expect(watched.run.digest).toBe(unwatched.run.digest);
});
