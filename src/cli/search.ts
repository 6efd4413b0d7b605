import type { Command } from 'commander';
import { countOf, formatCount } from '../shared/counts.ts';
import { FAULT_KINDS, USUAL_FAULT_KINDS } from '../shared/faults.ts';
import {
  search,
  SEARCH_LIMITS,
  type SearchOptions,
  type SearchProgress,
  type Trial,
  USUAL_SEARCH,
} from '../shared/search.ts';
import { inSeconds, talliesOf, tellFind, tellStory } from '../shared/search-text.ts';
import { spell } from '../lab/conditions/spelling.ts';
import { toYaml } from '../lab/scenario/write.ts';
import { planSearch, type SearchPlan } from '../lab/search/plan.ts';
import { type Counterexample, counterexampleOf } from '../lab/search/trial.ts';
import { scenarioFrom, someOf, wholeNumber } from './inputs.ts';
import { showProgress } from './progress.ts';
import { withThreads } from './threads/thread.ts';

const INTERRUPTED = 130;
/** The search mends every fault that it makes, so naming these allows nothing more. */
const MENDING_VERBS = ['heal', 'resume', 'powerOn', 'unslow', 'freeDisk'];

export function addSearch(program: Command): void {
  program
    .command('search')
    .description(
      "look for faults that break a scenario's expect: status 1 and the smallest such scenario, or 0",
    )
    .argument('<scenario>')
    .option(
      '--faults <n>',
      'the most faults in one try',
      wholeNumber(1, SEARCH_LIMITS.faults),
      USUAL_SEARCH.faults,
    )
    .option(
      '--tries <n>',
      'how many schedules to try',
      wholeNumber(1, SEARCH_LIMITS.tries),
      USUAL_SEARCH.tries,
    )
    .option(
      '--only <kinds>',
      `the kinds of fault to use, out of ${FAULT_KINDS.join(',')}`,
      someOf(FAULT_KINDS, MENDING_VERBS),
      USUAL_FAULT_KINDS,
    )
    .action(searchFile);
}

async function searchFile(path: string, options: SearchOptions): Promise<void> {
  const plan = await planSearch(await scenarioFrom(path), options);
  let latest: SearchProgress = { triedCount: 0, tally: {} };
  const interrupted = new Promise<true>((resolve) => process.once('SIGINT', () => resolve(true)));
  if (plan.hasStockLoad) console.error('The scenario has no client, so a load called writer is added.');
  const ending = await withThreads(options.tries + 1, async (threads) => {
    const lanes = threads.map((thread) => (trial: Trial) => thread.do('playTrial', plan, trial));
    const searching = search(lanes, plan.baseline, options.tries, (progress) =>
      showProgress(progressText((latest = progress), options)),
    );
    if (await Promise.race([searching.then(() => false), interrupted])) return 'interrupted';
    // A thread has the engine compiled by now, so it is quicker than this one to play the run that tells the story.
    return latest.smallest && threads[0].do('counterexampleOf', plan, latest.smallest);
  });
  showProgress('');
  if (ending === 'interrupted') console.error('The search was interrupted.');
  if (latest.smallest) {
    print(typeof ending === 'object' ? ending : await counterexampleOf(plan, latest.smallest), latest);
    process.exitCode = 1;
  } else {
    console.error(whatWasTried(plan, latest).join('\n'));
    if (ending === 'interrupted') process.exitCode = INTERRUPTED;
  }
}

function progressText({ triedCount, smallest }: SearchProgress, { tries }: SearchOptions): string {
  return smallest
    ? `Try ${triedCount} broke it. Shrinking: ${countOf(smallest.faults.length, 'fault')} left`
    : `Tried ${formatCount(triedCount)} of ${formatCount(tries)}`;
}

/** The explanation is a comment, so that the output is a scenario that can be saved as it is. */
function print(
  { scenario, story, failures }: Counterexample,
  { triedCount, smallest }: SearchProgress,
): void {
  const count = smallest?.faults.length ?? 0;
  const heading = count === 0 ? 'It fails with no fault added:' : tellFind(triedCount, count);
  const lines = [heading, ...tellStory(story), ...failures.map((failure) => `FAILED: ${failure}`)];
  console.log(`${lines.join('\n').replace(/^/gm, '# ')}\n${toYaml(scenario).trimEnd()}`);
  if (!process.stdout.isTTY) console.error(lines.join('\n'));
  console.error('To watch it, save the output to a file and give that to redscope open.');
}

function whatWasTried(
  { scenario, options, window, recovery }: SearchPlan,
  progress: SearchProgress,
): string[] {
  const held = [...(scenario.expect ?? []).map(spell), ...(recovery ? ['recovery once all was mended'] : [])];
  const tallies = talliesOf(progress).map(([kind, count]) => `${kind} ${formatCount(count)}`);
  const untried = FAULT_KINDS.filter((kind) => !progress.tally[kind]);
  return [
    `None of ${countOf(progress.triedCount, 'schedule')} broke it. That is evidence, but not proof.`,
    `Each had up to ${countOf(options.faults, 'fault')}, all mended by ${inSeconds(window.toMs)}: ${tallies.join(', ') || 'none of those kinds can happen here'}.`,
    `What held: ${held.join('; ')}.`,
    ...(untried.length > 0
      ? [`Not tried: ${untried.join(', ')}. Choose kinds with --only, and look for longer with --tries.`]
      : []),
  ];
}
