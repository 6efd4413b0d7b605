import { DATABASE_NAME } from '../../src/lab/app/schema.ts';
import type { Outcome } from '../../src/lab/probes/what-if.ts';
import { reportOn } from '../../src/lab/report.ts';
import { possibleAmong } from '../../src/lab/run.ts';
import type { Step } from '../../src/lab/scenario/action-schema.ts';
import { checkScenario } from '../../src/lab/scenario/check.ts';
import type { Scenario } from '../../src/lab/scenario/schema.ts';
import type { Change } from '../../src/lab/what-if/change.ts';
import { suggestionsFor } from '../../src/lab/what-if/suggestions.ts';
import { Random } from '../../src/sim/random.ts';
import { applyPatch, type Frame } from '../../src/worker/frame.ts';
import { createWorkerLab } from '../../src/worker/worker-lab.ts';
import { Comparison, type Result } from './labs/comparison.ts';
import { LockWitness } from './labs/lock-witness.ts';
import { Wire } from './labs/wire.ts';
import { lostWritesBetween } from './topologies/lost-writes.ts';
import { rightfulMasters } from './topologies/masters.ts';
import { compareOutages } from './topologies/outages.ts';
import { AFTERMATH_MS, topologyScenario } from './topologies/scenario.ts';
import { Witness } from './topologies/witness.ts';

const LOOKS = 5;
const SAMPLE_MS = 100;
const SETTLING_MS = 6000;
const OUTCOME = { outcome: { probe: 'outcome', query: {} } } as const;

/**
 * Does a run's faults by hand in the page's worker, and makes a what-if part of the way through. The figures beneath
 * the other run are then held against a witness of the changed scenario, which is written out here and run alone.
 */
export async function compareWhatIf(seed: number): Promise<Result> {
  const random = new Random(`what-if/${seed}`);
  const scenario = drawScenario(random, seed);
  const { steps = [] } = scenario;
  const doneCount = 1 + random.below(steps.length);
  const change = drawChange(random, { ...scenario, steps: steps.slice(0, doneCount) });
  const endMs = (scenario.until ?? 0) - AFTERMATH_MS + SETTLING_MS;
  const moments = Array.from({ length: LOOKS }, () => SAMPLE_MS * (1 + random.below(endMs / SAMPLE_MS - 1)));
  const claims = await claimsAt(moments, scenario, change, doneCount, endMs);

  const comparison = new Comparison(changedByHand(scenario, change));
  const check = (scenario.locks ? checkLocks : scenario.app ? checkApp : checkDeployment)(comparison);
  for (const nowMs of moments.toSorted((a, b) => a - b)) {
    await comparison.advanceTo(nowMs);
    check(claims.get(nowMs) as Outcome);
  }
  return comparison.result;
}

function drawScenario(random: Random, seed: number): Scenario {
  const until = AFTERMATH_MS + 4000;
  const at = 500 + random.below(2000);
  const base = { version: 1, seed, until, topology: { mode: 'standalone' } };
  if (seed % 5 === 0) {
    const locks = { kind: 'lua', lease: 600, work: 400, rest: 100 };
    const steps = [
      { at, breakpoint: 'any', before: 'write', do: 'pause', for: 1500 },
      { at: at + 2500, restart: 'm1' },
    ];
    return checkScenario({ ...base, locks, steps });
  }
  if (seed % 5 !== 1) return topologyScenario(seed);
  const app = { items: 50, traffic: { visitors: { rate: 40 } } };
  const steps = [
    { at, kill: 'm1' },
    { at: at + 1500, restart: 'm1' },
  ];
  return checkScenario({ ...base, app, steps });
}

function drawChange(random: Random, soFar: Scenario): Change {
  const step = random.pick(soFar.steps ?? []);
  return random.pick<Change>(
    [
      ...suggestionsFor(soFar, Infinity).map(({ change }) => change),
      { step },
      { step, instead: { at: random.below(step.at), pause: 'm1' } },
      { step, instead: { at: step.at + 1 + random.below(2000), restart: 'm1' } },
    ].filter((change) => 'setting' in change || !change.instead || !isRemoved('m1', soFar)),
  );
}

function isRemoved(name: string, { steps = [] }: Scenario): boolean {
  return steps.some((step) => 'remove' in step && step.remove === name);
}

/** In the order given, so the playhead also goes back. */
async function claimsAt(
  moments: readonly number[],
  { steps = [], ...scenario }: Scenario,
  change: Change,
  doneCount: number,
  endMs: number,
): Promise<Map<number, Outcome>> {
  const lab = createWorkerLab();
  let frame: Frame | undefined;
  const draw = (): Frame =>
    (frame = applyPatch(frame, lab.frame(0, {}, { variant: 'what-if', questions: OUTCOME }) as never));
  await lab.load(scenario);
  for (const [index, { at, ...action }] of steps.entries()) {
    await lab.seek(at);
    await lab.do(action);
    if (index + 1 === doneCount) await lab.setWhatIf(change);
    draw();
  }
  await lab.seek(endMs);
  const claims = new Map<number, Outcome>();
  for (const nowMs of moments) {
    await lab.seek(nowMs);
    claims.set(nowMs, draw().beside?.frame?.answers.outcome as Outcome);
  }
  return claims;
}

function changedByHand(scenario: Scenario, change: Change): Scenario {
  const copy = structuredClone(scenario);
  if ('setting' in change) {
    const fields = change.setting.split('.');
    const holder = fields
      .slice(0, -1)
      .reduce(
        (outer, field) => (outer[field] ??= {}) as Record<string, unknown>,
        copy as Record<string, unknown>,
      );
    holder[fields[fields.length - 1]] = change.value;
    return checkScenario(copy);
  }
  const steps = (copy.steps ?? [])
    .flatMap(
      (step) =>
        (JSON.stringify(step) === JSON.stringify(change.step) ? (change.instead ?? []) : step) as Step,
    )
    .sort((a, b) => a.at - b.at);
  return checkScenario({ ...copy, steps: possibleAmong(steps, copy) });
}

function checkDeployment(comparison: Comparison): (claim: Outcome) => void {
  const witness = new Witness(comparison.run);
  return ({ outageMs = 0, outages, lostWrites }) => {
    const { summary } = reportOn(comparison.history.checkers);
    comparison.same('the number of outages', outages.length, summary.outages.length);
    // The strip does not show how many requests failed in each, so that alone is taken from the run.
    const shown = summary.outages.map((each, index) => ({ ...each, ...outages[index], phases: undefined }));
    comparison.same(
      'what is wrong with the outages',
      compareOutages({ ...summary, outages: shown, outageMs }, witness),
      [],
    );
    const statements = witness.statements();
    const bounds = lostWritesBetween(witness, statements, rightfulMasters(witness, statements));
    comparison.figure('the number of lost writes', lostWrites, bounds);
  };
}

function checkLocks(comparison: Comparison): (claim: Outcome) => void {
  const witness = new LockWitness(comparison.run);
  return ({ lostUpdates }) =>
    comparison.figure('the number of lost updates', lostUpdates, witness.counts.lostUpdates);
}

function checkApp(comparison: Comparison): (claim: Outcome) => void {
  let deliveredCount = 0;
  new Wire(comparison.run, (name) => name === DATABASE_NAME).delivered.on(() => {
    if (comparison.nowMs > 0) deliveredCount++;
  });
  return ({ queries }) => comparison.figure('the number of queries', queries, deliveredCount);
}
