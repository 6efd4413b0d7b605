import type { Unfitness } from '../../../shared/diagnosis.ts';
import type { EngineName } from '../../../shared/engines.ts';
import { inNaturalOrder } from '../../../shared/natural-order.ts';
import type { DelayRule, ElectionState, Obstacle } from '../../../redis/cluster/inspect.ts';
import type { FailoverState, RankingRule } from '../../../redis/sentinel/view.ts';
import type { Count } from '../../account/failovers/count.ts';
import type { Failover } from '../../account/failovers/failover.ts';
import type { MemberState } from '../../history/member-state.ts';
import type { ProbeContext } from '../probe.ts';

/** One voter, as one node's count sees it. `coming`: given, and not yet heard of. */
export interface Voice {
  name: string;
  mark: 'counted' | 'coming' | 'elsewhere' | 'none' | 'absent';
  /** Whom it voted for. */
  choice?: string;
}

export interface Tally {
  /** Whose count this is. */
  counter: string;
  /** Counted ones first. */
  voices: Voice[];
  /** How many have a say. */
  voterCount: number;
  needed: number;
  epoch: number;
  /** This count is unnecessary: an operator gave an order or, with `isDisplaced`, a stranger has the master's address. */
  isWaived: boolean;
  isDisplaced?: boolean;
}

export interface RankedReplica {
  name: string;
  priority: number;
  offset: number;
  runId: string;
  droppedBy: Unfitness | null;
  isChosen: boolean;
}

export interface Contender {
  name: string;
  offset: number;
  rank: number;
  /** How many other failed masters' replicas go first. */
  masterRank: number;
  /** Undefined while it is down. */
  delayRule: DelayRule | undefined;
  state: ElectionState | 'absent';
  obstacle: Obstacle | undefined;
  delayMs: number | undefined;
  startsAtMs: number | undefined;
}

interface Common {
  /** The master in question. */
  subject: string;
  /** A finished one stays on show, each step as it stood when it was decided. */
  phase: 'calm' | 'running' | 'over' | 'calledOff';
  suspicion: Tally;
  ballot: Tally;
  givesUpAtMs: number | null;
  /** Of the node whose state is given. */
  engine: EngineName | undefined;
}

export interface SentinelElection extends Common {
  kind: 'sentinel';
  state: FailoverState;
  replicas: RankedReplica[];
  /** The leader has made its choice, or found none to make. */
  isRanked: boolean;
  decidedBy: RankingRule | 'only' | null;
}

export interface ClusterElection extends Common {
  kind: 'cluster';
  state: ElectionState;
  contenders: Contender[];
}

export type Election = SentinelElection | ClusterElection;

/** A state is taken at the instant of a change, so this much earlier is before it. */
export const JUST_MS = 1e-3;
const ORDER: Voice['mark'][] = ['counted', 'coming', 'elsewhere', 'none', 'absent'];

/** `standingOf` says what each voter has really done, whether or not the counter has heard. */
export function tallyOf(
  { counter, voters, voterCount, counted, needed, epoch }: Count,
  isWaived: boolean,
  standingOf: (name: string) => Omit<Voice, 'name'>,
): Tally {
  const voices = [...new Set([...voters, ...counted])].map((name): Voice =>
    counted.includes(name)
      ? { name, mark: 'counted', ...(epoch > 0 && { choice: counter }) }
      : { name, ...standingOf(name) },
  );
  voices.sort((a, b) => ORDER.indexOf(a.mark) - ORDER.indexOf(b.mark) || inNaturalOrder(a.name, b.name));
  return { counter, voices, voterCount, needed, epoch, isWaived };
}

export function phaseOf(failover: Failover | undefined): Common['phase'] {
  if (!failover) return 'calm';
  return failover.endedMs === undefined ? 'running' : failover.promotion ? 'over' : 'calledOff';
}

/** The moment as of which a failover is shown. For one that was called off, that is just before it was. */
export function shownAtMs(failover: Failover | undefined, nowMs: number): number {
  return failover?.endedMs === undefined || failover.promotion ? nowMs : failover.endedMs - JUST_MS;
}

export function membersAt({ history }: ProbeContext, ms: number): Map<string, MemberState> {
  return new Map(history.members.at(ms).map((member) => [member.name, member]));
}
