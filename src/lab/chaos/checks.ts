import { nsToMs } from '../../sim/time.ts';
import type { Checkers } from '../checkers/checkers.ts';
import { amount } from '../conditions/spelling.ts';
import { isInSpan, type Span, unseen, type Verdict } from '../conditions/verdict.ts';
import { Track } from '../history/track.ts';
import type { CheckName } from '../scenario/condition-schema.ts';
import { disorderIn, hasNoMaster } from './convergence.ts';
import { ReadBack } from './read-back.ts';
import { Safety, type SafetyRule } from './safety.ts';

type StateCheck = Exclude<CheckName, SafetyRule>;

/** A lesson may be judged at any playhead, and reading every node's state is too slow for each sample. */
const LESSON_INTERVAL_MS = 1000;
const VERDICTS_KEPT = 2000;

/** The chaos test's checks, as the condition `check`. Each watches the run only if a scenario asks for it. */
export class Checks {
  safety: Safety | undefined;
  private readBack: ReadBack | undefined;
  private readonly states = new Map<StateCheck, Track<{ atMs: number; verdict: Verdict; isEdge: boolean }>>();

  constructor(private readonly checkers: Checkers) {}

  add(name: CheckName): void {
    const { run } = this.checkers;
    if (name === 'oneVotePerEpoch' || name === 'oneWinnerPerEpoch') this.safety ??= new Safety(run);
    else if (!this.states.has(name)) this.states.set(name, new Track(VERDICTS_KEPT, ({ isEdge }) => isEdge));
    if (name === 'lostWritesCounted') this.readBack ??= new ReadBack(run.world);
  }

  sample(atMs: number, isEdge: boolean): void {
    const isLesson = this.checkers.run.scenario.lesson !== undefined;
    for (const [name, verdicts] of this.states) {
      const isDue = isLesson && atMs >= (verdicts.last?.atMs ?? -Infinity) + LESSON_INTERVAL_MS;
      if (isEdge || isDue) verdicts.add({ atMs, verdict: this.onPresentState(name, atMs), isEdge });
    }
  }

  verdictOn(name: CheckName, span: Span): Verdict {
    if (name === 'oneVotePerEpoch' || name === 'oneWinnerPerEpoch') return this.onSafety(name, span);
    const { run } = this.checkers;
    if (span.toMs === nsToMs(run.nowNs) && !run.scenario.lesson) return this.onPresentState(name, span.toMs);
    return this.states.get(name)?.at(span.toMs)?.verdict ?? unseen('that it was not watched then');
  }

  private onSafety(rule: SafetyRule, span: Span): Verdict {
    if (!this.safety) return unseen('that votes were not watched');
    const first = this.safety.violations.find((each) => each.rule === rule && isInSpan(each.atMs, span));
    if (!first) return { isMet: true, found: 'no breach of it' };
    return { isMet: false, found: `that ${first.problem}, at ${amount(first.atMs, 'ms')}`, isSettled: true };
  }

  private onPresentState(name: StateCheck, atMs: number): Verdict {
    if (name === 'lostWritesCounted') return this.onLostWrites(atMs);
    const disorder = disorderIn(this.checkers.run.world);
    return { isMet: !disorder, found: `that ${disorder ?? 'all is in order'}` };
  }

  private onLostWrites(atMs: number): Verdict {
    const { readBack, checkers } = this;
    if (!readBack) return unseen('that writes were not watched');
    const obstacle = readBack.obstacleAfter(checkers.run.applied);
    if (obstacle) return unseen(`that writes cannot be read back, as ${obstacle}`);
    const servers = [...checkers.run.world.nodes.values()].filter((node) => !node.isSentinel);
    const stopped = servers.find(({ isUp, server }) => !isUp || server?.isLoading);
    if (stopped) return unseen(`that writes cannot be read back, as ${stopped.name} is not running`);
    const { world } = checkers.run;
    // While the nodes disagree, only the account can say which of them are rightful masters.
    const rightful = disorderIn(world) ? checkers.account.masters.last?.masters : undefined;
    const holders = servers.filter((node) =>
      node.server?.isReplica ? hasNoMaster(world, node) : (rightful?.includes(node.name) ?? true),
    );
    const [fewest, most] = readBack.missingFrom(holders.map(({ name }) => name));
    const counted = checkers.account.lostWrites.countAt(atMs);
    return {
      isMet: counted >= fewest && counted <= most,
      found: `that ${fewest} acknowledged writes are missing, and ${counted} are counted as lost`,
    };
  }
}
