import { countOf } from '../../../shared/counts.ts';
import { checkScenario } from '../../scenario/check.ts';
import { InputError } from '../../scenario/problems.ts';
import type { Scenario } from '../../scenario/schema.ts';
import type { CauseKind } from '../drill/cause-kinds.ts';
import { deploymentIn } from '../drill/deployment.ts';
import { causesOf, type Finding } from '../drill/findings.ts';
import { titleOf } from '../drill/losses.ts';
import type { Fix, Totals } from '../drill/report.ts';
import { gravityOf, type Result } from '../drill/rows.ts';
import { failuresAmong, survey, type SurveyPlan } from '../drill/survey.ts';
import { joined, say, type Words } from '../words.ts';
import type { Candidate, Remedies } from './candidate.ts';
import { Draft } from './draft.ts';
import { editsBetween } from './edits.ts';
import { ACCESS_REMEDIES } from './remedies/access.ts';
import { ADDRESS_REMEDIES } from './remedies/addresses.ts';
import { CLIENT_REMEDIES } from './remedies/clients.ts';
import { FILE_REMEDIES } from './remedies/files.ts';
import { GROWTH_REMEDIES } from './remedies/growth.ts';
import { MEMORY_REMEDIES } from './remedies/memory.ts';
import { PASSWORD_REMEDIES } from './remedies/passwords.ts';
import { PLACEMENT_REMEDIES } from './remedies/placement.ts';
import { TIMER_REMEDIES } from './remedies/timers.ts';

const REMEDIES: Remedies = {
  ...ACCESS_REMEDIES,
  ...ADDRESS_REMEDIES,
  ...CLIENT_REMEDIES,
  ...FILE_REMEDIES,
  ...GROWTH_REMEDIES,
  ...MEMORY_REMEDIES,
  ...PASSWORD_REMEDIES,
  ...PLACEMENT_REMEDIES,
  ...TIMER_REMEDIES,
};

const MOST_STEPS = 10;
/** A deployment that does not work at all is worse than one that fails any number of losses. */
const BROKEN_BADNESS = 1e6;

const USUAL_LOSS = say(
  'The writes that it still loses are those that a sound deployment loses too: a master’s last ones, and those that it takes while it is cut off.',
  '它仍会丢失的写入，健全的部署同样会丢失：主节点最后时刻的写入，以及它被隔离期间接受的写入。',
);

interface Step extends Candidate {
  mends: CauseKind;
}

/** Some remedies, and the drill of the deployment that has them. */
interface State {
  steps: readonly Step[];
  results: readonly Result[];
  /** It was drilled on all the seeds, and not only on one. */
  isVerified: boolean;
}

/**
 * Finds the fewest, smallest remedies with which a deployment passes.
 *
 * It takes the gravest failure, and tries the remedies for its cause, the smallest first. Each is drilled on the
 * failing loss alone and, if that cause is gone, on every loss. One that passes ends the search. Otherwise the best is
 * kept, and the next failure is taken, which it may have uncovered. Remedies that turn out to be needless are dropped.
 * All that is done on one seed, so the result is drilled on all of them, and the search goes on if that fails.
 */
export class FixSearch {
  private readonly tried = new Set<string>();
  /** The findings for which no remedy helped. */
  private readonly hopeless = new Set<string>();
  private drillCount = 0;

  constructor(
    private readonly scenario: Scenario,
    private readonly plan: SurveyPlan,
    private readonly onProgress?: (share: number) => void,
  ) {}

  async run(results: readonly Result[]): Promise<Fix> {
    const start: State = { steps: [], results, isVerified: true };
    let [best, state] = [start, start];
    for (;;) {
      const next = state.steps.length < MOST_STEPS ? await this.improve(state) : undefined;
      state = next ?? state;
      if (next && badnessOf(next) > 0) continue;
      state = await this.verified(await this.pruned(state));
      if (badnessOf(state) < badnessOf(best)) best = state;
      if (!next || badnessOf(state) === 0) break;
    }
    return this.describe(start, best);
  }

  private async improve(state: State): Promise<State | undefined> {
    for (const failure of failuresAmong(state.results))
      for (const finding of failure.findings) {
        const key = keyOf(failure, finding);
        if (this.hopeless.has(key)) continue;
        const next = await this.mend(state, failure, finding);
        if (next) return next;
        this.hopeless.add(key);
      }
    return undefined;
  }

  private async mend({ steps }: State, failure: Result, finding: Finding): Promise<State | undefined> {
    const { loss, title } = failure.row;
    const deployment = new Draft(applied(this.scenario, steps));
    this.tried.add(JSON.stringify(deployment.scenario));
    const named = failure.findings.filter(({ kind }) => kind === finding.kind).map(({ nodes }) => nodes[0]);
    const nodes = [...new Set(named)].flatMap((name) => deployment.node(name) ?? []);
    const given = { deployment, loss, finding, nodes, options: this.plan.options };
    let best: State | undefined;
    for (const candidate of REMEDIES[finding.kind]?.(given) ?? []) {
      const longer = [...steps, { ...candidate, mends: finding.kind }];
      if (!this.isNew(longer)) continue;
      const ofLoss = await this.drilled(longer, [failure.seed], (each) => titleOf(each).en === title.en);
      const keys = failuresAmong(ofLoss.results).flatMap((each) =>
        each.findings.map((found) => keyOf(each, found)),
      );
      const hasBrokenIt = failure.row.verdict !== 'broken' && badnessOf(ofLoss) >= BROKEN_BADNESS;
      if (hasBrokenIt || keys.includes(keyOf(failure, finding))) continue;
      const next = await this.drilled(longer, [failure.seed]);
      if (badnessOf(next) === 0) return next;
      if (!best || badnessOf(next) < badnessOf(best)) best = next;
    }
    return best;
  }

  /** Whether they give a valid scenario that has not been tried. From now on it counts as tried. */
  private isNew(steps: readonly Step[]): boolean {
    const print = JSON.stringify(appliedIfValid(this.scenario, steps));
    if (print === undefined || this.tried.has(print)) return false;
    this.tried.add(print);
    return true;
  }

  /** Without each earlier remedy that a later one has made needless. */
  private async pruned(state: State): Promise<State> {
    let shortest = state;
    const seeds = state.results.slice(0, 1).map(({ seed }) => seed);
    const droppable = badnessOf(state) === 0 ? state.steps.slice(0, -1) : state.steps;
    for (const step of droppable) {
      const others = shortest.steps.filter((each) => each !== step);
      if (others.length === 0 || !appliedIfValid(this.scenario, others)) continue;
      const without = await this.drilled(others, seeds);
      if (badnessOf(without) <= badnessOf(shortest)) shortest = without;
    }
    return shortest;
  }

  private async verified(state: State): Promise<State> {
    return state.isVerified ? state : this.drilled(state.steps, this.plan.seeds);
  }

  private async drilled(
    steps: readonly Step[],
    seeds: readonly number[],
    only?: SurveyPlan['only'],
  ): Promise<State> {
    const deployment = deploymentIn(applied(this.scenario, steps));
    // Nobody knows how many drills it will take, so each one covers a part of what is left.
    const [count, weight] = [this.drillCount, seeds.length];
    this.drillCount += weight;
    const shareAfter = (drills: number): number => 1 - 0.88 ** drills;
    const results = await survey({ ...this.plan, deployment, seeds, only, triesAnother: false }, (_, share) =>
      this.onProgress?.(shareAfter(count + share * weight)),
    );
    return { steps, results, isVerified: !only && seeds.length === this.plan.seeds.length };
  }

  private describe(start: State, end: State): Fix {
    const { steps } = end;
    const stages = [...steps, undefined].map((_, count) => applied(this.scenario, steps.slice(0, count)));
    const remaining = causesOf(failuresAmong(end.results).flatMap(({ findings }) => findings));
    const result = steps.length === 0 ? 'none' : badnessOf(end) === 0 ? 'works' : 'helps';
    const [gravest] = failuresAmong(start.results);
    const same = end.results.find(({ row }) => row.title.en === gravest.row.title.en) ?? end.results[0];
    const after = same.outcomes.find(({ scenario }) => scenario.seed === gravest.seed)?.scenario;
    const summary = summaryOf(result, steps.length);
    const losesMore = result === 'works' && totalsOf(end).lostWrites > totalsOf(start).lostWrites;
    return {
      result,
      summary: losesMore ? joined(summary, USUAL_LOSS) : summary,
      remedies: steps.map(({ mends, title, price }, index) => ({
        mends,
        title,
        edits: editsBetween(stages[index], stages[index + 1]),
        price,
      })),
      before: totalsOf(start),
      after: totalsOf(end),
      remaining,
      scenario: stages[steps.length],
      replays: { before: gravest.row.scenario, after: { ...same.row.scenario, ...after } },
    };
  }
}

function applied(scenario: Scenario, steps: readonly Step[]): Scenario {
  const draft = new Draft(scenario);
  for (const step of steps) step.apply(draft);
  return draft.finished();
}

function appliedIfValid(scenario: Scenario, steps: readonly Step[]): Scenario | undefined {
  try {
    return checkScenario(applied(scenario, steps));
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** Before any loss there may be several defects of one kind, and each is mended by itself. */
function keyOf({ row }: Result, { kind, text }: Finding): string {
  return `${row.title.en}/${kind}/${row.verdict === 'broken' ? text.en : ''}`;
}

function badnessOf({ results }: State): number {
  const [gravest] = failuresAmong(results);
  if (gravest?.row.verdict === 'broken') return BROKEN_BADNESS + gravest.findings.length;
  return results.reduce((sum, { row }) => sum + gravityOf(row), 0);
}

function totalsOf({ results }: State): Totals {
  const rows = results.map(({ row }) => row);
  const isEndless = rows.some(({ recovered, runs }) => recovered < runs);
  return {
    lossCount: rows.length,
    failedCount: failuresAmong(results).length,
    outageMs: isEndless ? undefined : Math.max(...rows.map(({ outageMs }) => outageMs.worst)),
    lostWrites: Math.max(...rows.map(({ lostWrites }) => lostWrites.worst)),
  };
}

function summaryOf(result: Fix['result'], count: number): Words {
  const changes = count === 1 ? 'this change' : `these ${countOf(count, 'change')}`;
  return {
    works: say(
      `With ${changes}, the drill was run again and every loss passed.`,
      `做了这 ${count} 处修改后重新演练，每种损失都通过了。`,
    ),
    helps: say(
      `No remedy makes it pass. With ${changes} the drill went better, and some failures remain.`,
      `没有办法能让它完全通过。做了这 ${count} 处修改后演练有所改善，但仍有失败。`,
    ),
    none: say('None of the remedies that the drill knows mends this.', '演练所知道的办法都修不好这个问题。'),
  }[result];
}
