import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { examplesIn } from '../../scripts/manual-files.ts';
import { createWorkerLab } from '../../src/worker/worker-lab.ts';
import { takeLesson } from './student.ts';

const lessonWith = (captions, rest = {}) =>
  JSON.stringify({ version: 1, topology: { mode: 'standalone' }, ...rest, lesson: { title: 'T', captions } });

const RANKING = lessonWith([
  {
    say: 'Put ada at the top',
    handsOn: true,
    try: ['ZADD board 1 bob', 'ZADD board 2 ada'],
    goals: [{ say: 'ada leads', when: { state: 'ZREVRANGE board 0 0', is: ['ada'] } }],
  },
  { wait: '1s', say: 'Done' },
]);

test("the manual's example can be taken to its end", async () => {
  const source = examplesIn('writing-lessons', 'yaml')[0];
  const { lesson, steps } = await takeLesson(source);
  expect(steps).toHaveLength(lesson.captions.length);
  expect(steps[0].afterEachSuggestion.map(({ goalsMet }) => goalsMet)).toEqual([
    [true, false],
    [true, true],
  ]);
  expect(steps.at(-1).values).toEqual({
    outage: { amount: expect.any(Number), unit: 'ms' },
    master: expect.stringMatching(/^r[12]$/),
  });
});

test('a goal is met by any command that reaches its state, however late', async () => {
  const lab = createWorkerLab();
  await lab.load(RANKING);
  await lab.advance(600_000);
  await lab.type({ run: 'ZINCRBY board 7 ada', node: 'm1', client: 'console' });
  expect(await lab.seekCaption(1)).toBe(true);
  expect(await lab.now()).toBeCloseTo(601_000, -1);
  expect((await lab.recording()).steps.map(({ run }) => run)).toEqual(['ZINCRBY board 7 ada']);
});

test('skipping a hands-on caption does the suggestions that are left, and no other', async () => {
  const lab = createWorkerLab();
  await lab.load(RANKING);
  await lab.followSuggestion(0, 0, true);
  expect(await lab.seekCaption(1)).toBe(true);
  expect((await lab.recording()).steps.map(({ run }) => run)).toEqual([
    'ZADD board 1 bob',
    'ZADD board 2 ada',
  ]);
});

test('a run goes the same way whether suggestions are played out or clicked at once', async () => {
  const source = readFileSync('src/lessons/course/from-nothing.yaml', 'utf8');
  const stepsWith = async (isInstant) => {
    const lab = createWorkerLab();
    await lab.load(source);
    await lab.seekCaption(2);
    for (const place of [0, 1, 2, 3]) await lab.followSuggestion(2, place, isInstant);
    return (await lab.recording()).steps;
  };
  const instant = await stepsWith(true);
  expect(instant).toHaveLength(5);
  expect(await stepsWith(false)).toEqual(instant);
});

test('a goal that holds from the start is met only when its time is up', async () => {
  const goals = [{ say: 'Lose at most 100', when: { figure: 'lostWrites', atMost: 100 } }];
  const { steps } = await takeLesson(
    lessonWith([{ say: 'Keep them', goals, try: ['SET a 1'] }], { until: '5s', load: [{ rate: 10 }] }),
  );
  expect(steps[0].onArrival.goalsMet).toEqual([false]);
  expect(steps[0].afterEachSuggestion[0]).toMatchObject({ atMs: 5000, goalsMet: [true] });
});

test('a misspelt figure is named, and other braces stay text', async () => {
  const { steps } = await takeLesson(lessonWith([{ say: '{outtage} of {user}:1 and `{keys}`' }]));
  expect(steps[0].values).toEqual({ outtage: { meant: 'outage' } });
});

test("an action that brings a caption does not count as that caption's own suggestion", async () => {
  const restart = {
    handsOn: true,
    try: [{ restart: 'm1' }],
    goals: [{ say: 'Again', when: { log: 'Ready to accept' } }],
  };
  const kill = {
    handsOn: true,
    try: [{ kill: 'm1' }],
    goals: [{ say: 'Dead', when: { not: { master: 'm1' } } }],
  };
  const lab = createWorkerLab();
  await lab.load(
    lessonWith([
      { say: 'One', ...kill },
      { say: 'Two', ...restart, try: [...kill.try, ...restart.try] },
      { say: 'End' },
    ]),
  );
  expect(await lab.seekCaption(2)).toBe(true);
  expect((await lab.recording()).steps.map((step) => 'kill' in step)).toEqual([true, true, false]);
});
