import { expect, test } from 'vitest';
import { msToNs } from '../../sim/time.ts';
import { Checkers } from '../checkers/checkers.ts';
import { judge } from './judge.ts';
import { Cues } from '../lesson/cues.ts';
import { KEPT } from '../limits.ts';
import { runToEnd } from '../report.ts';
import { Run } from '../run.ts';
import { checkScenario } from '../scenario/check.ts';

const standalone = (rest) => checkScenario({ version: 1, topology: { mode: 'standalone' }, ...rest });
const failuresOf = async (rest) => (await runToEnd(standalone(rest))).failures;
const logging = (at, text, count = 1) => ({
  at,
  node: 'm1',
  run: `EVAL "for i = 1, ${count} do redis.log(redis.LOG_WARNING, '${text}') end" 0`,
});
const NOISY = [logging(100, 'early'), logging(200, 'noise', KEPT.logLines + 5), logging(9000, 'late')];

test('conditions on the log see the lines that the transcript has dropped', async () => {
  const conditions = [
    { log: ['early', 'noise', 'late'] },
    { log: 'noise', is: KEPT.logLines + 5 },
    { log: 'early', after: 150, is: 0 },
    { noLog: 'early' },
  ];
  const { failures, logs } = await runToEnd(standalone({ steps: NOISY, until: 10_000, expect: conditions }));
  expect(logs).toHaveLength(KEPT.logLines);
  expect(failures).toEqual([expect.stringMatching(/^expected { noLog: early }, but found "early" from m1/)]);
});

test("a lesson's captions and goals see them too, and a condition that nobody announced is in doubt", async () => {
  const goal = { log: 'early' };
  const captions = [
    { say: 'Start', goals: [{ say: 'Log it', when: goal }] },
    { at: 9500, when: { log: 'early' }, say: '{who} logged it' },
  ];
  const checkers = new Checkers(new Run(standalone({ steps: NOISY, lesson: { title: 'Noise', captions } })));
  const { reached } = new Cues(checkers.run, { checkers });
  await checkers.run.advanceTo(msToNs(10_000));
  expect(reached[1]).toEqual({ atMs: 9500, values: { who: 'm1' } });
  expect([50, 10_000].map((ms) => judge(goal, checkers, ms).isMet)).toEqual([false, true]);
  expect(judge({ noLog: 'early' }, checkers, 10_000)).toMatchObject({ isMet: false, doubt: 'unseen' });
  expect(judge({ noLog: 'early', after: 8000 }, checkers, 10_000).isMet).toBe(true);
});

test('conditions see replies and actions from before the latest 20,000', async () => {
  const pings = Array.from({ length: KEPT.replies + 10 }, (_, index) => ({
    at: 10 + index,
    run: 'PING',
    node: 'm1',
  }));
  const conditions = [
    { reply: 'INCR', is: 1 },
    { did: 'run', is: pings.length + 1 },
  ];
  const steps = [{ at: 1, run: 'INCR n', node: 'm1' }, ...pings];
  expect(await failuresOf({ steps, until: 21_000, expect: conditions })).toEqual([]);
});

test('conditions see the output of old runs of redis-cli, and the end of a long one', async () => {
  const pings = Array.from({ length: KEPT.cliJobs }, (_, index) => ({ at: 10 + index, cli: 'PING' }));
  const long = `EVAL "return {string.rep('x', ${KEPT.cliCharacters}), 'nee' .. 'dle'}" 0`;
  const steps = [{ at: 1, cli: 'ECHO first' }, ...pings, { at: 2000, cli: long }];
  const conditions = [{ printed: 'first' }, { printed: 'needle' }];
  expect(await failuresOf({ steps, until: 5000, expect: conditions })).toEqual([]);
});

test('a window between two samples holds just what happened in it', async () => {
  const steps = [110, 130, 150, 170].map((at) => ({ at, run: `SET key${at} 1`, node: 'm1' }));
  const conditions = [
    { figure: 'commands', of: 'm1', after: 120, before: 160.5, is: 2 },
    { figure: 'keys', before: 140, is: 2 },
    { figure: 'commands', of: 'm1', after: 180, is: 0 },
  ];
  expect(await failuresOf({ steps, until: 1000, expect: conditions })).toEqual([]);
});

test('early windows and peaks stay exact after a long run has thinned its figures', async () => {
  const brief = [300, 1200].flatMap((at, index) => [
    { at: at - 50, run: `DEBUG POPULATE ${index ? 300 : 500} spike`, node: 'm1' },
    { at: at + 50, run: 'FLUSHALL', node: 'm1' },
  ]);
  const scenario = {
    topology: { mode: 'standalone', config: { save: '', 'enable-debug-command': 'yes' } },
    load: [{ name: 'shop', rate: 20, keys: 100, writes: 1, ttl: 300 }],
    steps: brief,
  };
  const found = async (until) => {
    const conditions = [
      { figure: 'ok', after: 1100, before: 1700, is: 99_999 },
      { figure: 'keys', peak: true, is: 99_999 },
      { figure: 'keys', peak: true, after: 1000, before: 2000, is: 99_999 },
    ];
    return (await failuresOf({ ...scenario, until, expect: conditions })).map((line) =>
      Number(line.split(' ').at(-1)),
    );
  };
  const short = await found('3s');
  expect(short.map((value, index) => value >= [5, 500, 300][index])).toEqual([true, true, true]);
  expect(await found('4000s')).toEqual(short);
});

test('what a server did just before it was killed is counted', async () => {
  const steps = [
    { at: 110, run: 'GET missing', node: 'm1' },
    { at: 150, kill: 'm1' },
  ];
  expect(await failuresOf({ steps, until: 1000, expect: [{ figure: 'misses', is: 1 }] })).toEqual([]);
});
