import { describe, expect, test } from 'vitest';
import type { Outcome } from '../lab/probes/what-if.ts';
import { runToEnd } from '../lab/report.ts';
import { checkScenario } from '../lab/scenario/check.ts';
import { readScenario } from '../lab/scenario/read.ts';
import { PRESETS } from '../lessons/presets.ts';
import { applyPatch, type Frame } from './frame.ts';
import { createWorkerLab } from './worker-lab.ts';

const SENTINEL = { ...PRESETS.sentinel, load: [{ name: 'shop', rate: 50, writes: 0.5 }] };
const OUTCOME = { outcome: { probe: 'outcome', query: {} } } as const;
const QUICK = { setting: 'down-after-milliseconds', value: '1000' };

/** A lab whose frames carry its what-if, as the page's do. */
async function open(scenario: object = SENTINEL, questions: object = OUTCOME, variant = 'what-if') {
  const lab = createWorkerLab();
  let frame: Frame | undefined;
  const next = (realMs = 0) =>
    (frame = applyPatch(frame, lab.frame(realMs, OUTCOME, { variant, questions: questions as never })!));
  const look = async () => {
    next();
    await lab.now();
    const { answers, beside } = next();
    return {
      own: answers.outcome as Outcome,
      other: beside?.frame?.answers.outcome as Outcome,
      beside: beside!,
    };
  };
  await lab.load(scenario);
  return { lab, look, next };
}

async function expectSameAsTheCommand({ lab, look }) {
  const { beside, other } = await look();
  const until = await lab.now();
  const { variants } = await runToEnd(
    await readScenario(await lab.link({})).then((all) => ({ ...all, until })),
  );
  expect(beside.isAtPlayhead).toBe(true);
  expect(other.outageMs).toBeCloseTo(variants![0].summary.outageMs, 3);
  await lab.adoptVariant('what-if');
  expect(await lab.digest()).toBe(variants![0].digest);
}

test('a setting changes the other run alone, which gets the actions from before and after', async () => {
  const page = await open();
  const { lab, look } = page;
  await lab.advance(1000);
  await lab.do({ kill: 'm1' });
  await lab.advance(8000);
  const digest = await lab.digest();
  await lab.setWhatIf(QUICK);
  const { own, other } = await look();
  expect(own.outageMs - other.outageMs).toBeGreaterThan(3000);
  expect(await lab.digest()).toBe(digest);
  await lab.do({ restart: 'm1' });
  await lab.advance(1000);
  expect((await look()).beside.frame!.members[0]).toMatchObject({ name: 'm1', status: 'up' });
  await expectSameAsTheCommand(page);
});

test.each([
  ['left out', undefined, ['up', 'up']],
  ['replaced', { pause: 'm1' }, ['up', 'paused']],
  ['done earlier', { at: '1s', kill: 'm1' }, ['killed', 'killed']],
  ['done to another node', { kill: 'r1' }, ['up', 'up']],
])('an action can be %s', async (_, instead, statuses) => {
  const page = await open();
  const { lab, look } = page;
  await lab.advance(2000);
  await lab.do({ kill: 'm1' });
  await lab.setWhatIf({ step: { at: 2000, kill: 'm1' }, instead });
  for (const [index, ms] of [1500, 3000].entries()) {
    await lab.seek(ms);
    expect((await look()).beside.frame!.members[0].status).toBe(statuses[index]);
  }
  await expectSameAsTheCommand(page);
});

test('an action at the instant of a variant’s own step comes first, as it does in the link', async () => {
  const page = await open({
    ...SENTINEL,
    variants: [{ name: 'what-if', steps: [{ at: '1s', restart: 'm1' }] }],
  });
  await page.lab.advance(1000);
  await page.look();
  await page.lab.do({ kill: 'm1' });
  await page.lab.advance(1000);
  expect((await page.look()).beside.frame!.members[0].status).toBe('up');
  await expectSameAsTheCommand(page);
});

test('an action on a node that the other run lacks is reported, on the page and by the command', async () => {
  const { lab, look } = await open();
  await lab.setWhatIf({ setting: 'replicas', value: '1' });
  await lab.advance(500);
  await lab.do({ kill: 'r2' });
  expect((await look()).other.skipped).toMatchObject({ count: 1, step: { kill: 'r2' } });
  const { variants } = await runToEnd({ ...(await lab.recording()), until: 1000 });
  expect(variants![0].stepsNeverRun).toEqual([expect.stringMatching(/kill: r2.*never ran.*found "r2"/)]);
  await lab.seek(200);
  expect((await look()).other.skipped).toBeUndefined();
});

test('a probe that needs the world is answered for the other run in its past', async () => {
  const files = { files: { probe: 'files', query: { node: 'm1' } } };
  const { lab, look } = await open(SENTINEL, files);
  await lab.setWhatIf({ setting: 'appendonly', value: 'yes' });
  await lab.advance(1000);
  const then = (await look()).beside.frame!.answers.files;
  await lab.advance(1000);
  expect((await look()).beside.frame!.answers.files).not.toEqual(then);
  await lab.seek(1000);
  expect((await look()).beside.frame!.answers.files).toEqual(then);
  expect(JSON.stringify(then)).toContain('aof');
});

test('Auto slows for a failover that only the other run has, and both stay on one playhead', async () => {
  const { lab, look, next } = await open();
  await lab.setWhatIf(QUICK);
  await lab.do({ kill: 'm1' });
  await look();
  await lab.play();
  const slowAtMs: number[] = [];
  for (let frame = next(); frame.nowMs < 3000; frame = next(50)) {
    expect(frame.beside!.frame!.nowMs).toBe(frame.nowMs);
    if (frame.playback.speed < 0.01) slowAtMs.push(frame.nowMs);
  }
  const { events } = next().beside!.frame!;
  const elected = events.find(({ kind }) => kind === 'elected')!;
  expect(slowAtMs.some((ms) => Math.abs(ms - elected.atMs) < 0.02)).toBe(true);
});

test('a what-if that outgrows the limits stops alone, and says why', async () => {
  const { lab, look } = await open({
    ...SENTINEL,
    topology: { mode: 'standalone' },
    load: [{ name: 'shop', writes: 1 }],
  });
  await lab.setWhatIf({ setting: 'valueSize', value: '16mb' });
  await look();
  await lab.advance(20_000);
  const { beside, own } = await look();
  expect(beside).toMatchObject({ isAtPlayhead: false, limit: expect.stringContaining('the run stopped') });
  expect(own.outageMs).toBe(0);
  await lab.advance(1000);
});

test('views do not see the what-if among the variants, and cannot drop it', async () => {
  const { lab, next } = await open();
  await lab.setWhatIf(QUICK);
  await lab.setVariants([{ name: 'other', seed: 2 }]);
  const { scenario, kept } = next();
  expect(scenario.variants!.map(({ name }) => name)).toEqual(['other']);
  expect(kept.recording.variants!.map(({ name }) => name)).toEqual(['other', 'what-if']);
});

test('a run without a client has no outage to measure', async () => {
  const { lab, look } = await open({ ...SENTINEL, load: [] });
  await lab.do({ kill: 'm1' });
  await lab.advance(1000);
  expect((await look()).own.outageMs).toBeUndefined();
});

test('a setting for all nodes also replaces a node’s own', async () => {
  const nodes = { m1: { config: { appendonly: 'no' } } };
  const { lab } = await open({ ...SENTINEL, topology: { ...SENTINEL.topology, nodes } });
  await lab.setWhatIf({ setting: 'AppendOnly', value: 'yes' });
  await lab.adoptVariant('what-if');
  expect(await lab.command('m1', ['CONFIG', 'GET', 'appendonly'])).toEqual(['appendonly', 'yes']);
});

describe('stepping from event to event', () => {
  async function stopsOf(scenario: object, whatIf?: typeof QUICK) {
    const page = await open(scenario);
    const { lab, look } = page;
    await lab.do({ kill: 'm1' });
    if (whatIf) await lab.setWhatIf(whatIf);
    const stops: number[] = [];
    while ((await look()) && (await lab.seekNextEvent(8000))) stops.push(await lab.now());
    return { ...page, stops };
  }
  const CALM = { ...SENTINEL, load: [] };

  test('stops where either run alone would, forwards and backwards', async () => {
    const quick = { ...CALM, topology: { ...CALM.topology, sentinelConfig: { [QUICK.setting]: 1000 } } };
    const alone = [...(await stopsOf(CALM)).stops, ...(await stopsOf(quick)).stops];
    const { lab, look, stops } = await stopsOf(CALM, QUICK);
    expect(stops[0]).toBeLessThan(2000);
    expect(stops).toEqual([...new Set(alone)].sort((a, b) => a - b));
    for (const stop of stops.slice(0, -1).reverse()) {
      await look();
      await lab.seekPreviousEvent();
      expect(await lab.now()).toBe(stop);
    }
  });

  test('an action at a stop of the other run happens then, in both', async () => {
    const page = await open();
    const { lab, look, next } = page;
    await lab.do({ kill: 'm1' });
    await lab.setWhatIf(QUICK);
    while ((await lab.now()) < 900) await look().then(() => lab.seekNextEvent(8000));
    const at = await lab.now();
    expect(at).toBeLessThan(2000);
    expect(next().endMs).toBe(at);
    await lab.do({ kill: 'r1' });
    await lab.advance(7000);
    expect((await lab.recording()).steps!.at(-1)).toEqual({ at, kill: 'r1' });
    await expectSameAsTheCommand(page);
  });
});

describe('what is refused', () => {
  test.each([
    [{ setting: 'quorom', value: '3' }, 'there is no setting "quorom"'],
    [{ setting: '', value: '3' }, 'expected the name of a setting'],
    [{ setting: 'quorum', value: '' }, 'expected a value for topology.quorum'],
    [{ setting: 'quorum', value: '2' }, 'topology.quorum is 2 in this run already'],
    [{ setting: 'appendonly', value: 'no' }, 'in this run already'],
    [{ setting: 'appendonly', value: 'maybe' }, /^topology.config.appendonly: Redis refuses "maybe"/],
    [{ setting: 'timeout', value: '5' }, 'can mean load.shop.timeout or topology.config.timeout'],
    [{ setting: 'load.shop.rate', value: 'many' }, /^load.shop.rate: expected a number/],
    [{ setting: 'load.shup.rate', value: '5' }, 'expected the name of a load (shop), but found "shup"'],
    [{ step: { at: 0, kill: 'm1' }, instead: { kill: 'm1' } }, 'nothing would differ'],
    [{ step: { at: 0, kill: 'm1' }, instead: { kill: 'm9' } }, /^kill: expected one of m1/],
    [{ step: { at: 0, kill: 'm1' }, instead: { at: 'soon', kill: 'm1' } }, /^at: expected milliseconds/],
    [{ step: { at: 5, kill: 'm1' } }, 'this run has no such action'],
  ])('%j leaves the what-if as it was', async (change, message) => {
    const { lab } = await open({
      version: 1,
      topology: { mode: 'sentinel' },
      load: [{ name: 'shop', rate: 0 }],
    });
    await lab.do({ kill: 'm1' });
    await lab.setWhatIf(QUICK);
    const before = await lab.recording();
    await expect(lab.setWhatIf(change as never)).rejects.toThrow(message);
    expect(await lab.recording()).toEqual(before);
  });

  test.each([
    [{ without: [{ kill: 'm1' }] }, 'variants[0].without[0].at: expected milliseconds'],
    [{ instead: [{ of: { at: 1, kill: 'm1' } }] }, 'variants[0].instead[0].do'],
    [
      { instead: [{ of: { at: 1, kill: 'm1' }, do: { freeze: 'm1' } }] },
      'instead[0].do.freeze: expected an action',
    ],
    [{ seed: -1 }, 'variants[0].seed: expected a whole number'],
    [{ load: [{ name: 'shop' }] }, 'variants[0].load: expected changes by load'],
  ])('a variant with %j', (fields, message) => {
    expect(() => checkScenario({ ...SENTINEL, variants: [{ name: 'a', ...fields }] })).toThrow(message);
  });

  test('the command fails a variant that leaves out a step which the scenario lacks', async () => {
    const variants = [{ name: 'a', without: [{ at: '2s', kill: 'm1' }] }];
    const steps = [{ at: '1s', kill: 'm1' }];
    const { failures } = await runToEnd(checkScenario({ ...SENTINEL, steps, variants, until: '1s' }));
    expect(failures).toEqual([expect.stringMatching(/^a: the scenario has no step .*kill: m1/)]);
  });
});
