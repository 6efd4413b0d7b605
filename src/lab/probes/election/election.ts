import type { ElectionState, Obstacle } from '../../../redis/cluster/inspect.ts';
import type { FailoverState, RankingRule, ReplicaFilter } from '../../../redis/sentinel/view.ts';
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
  needed: number;
  epoch: number;
}

export interface RankedReplica {
  name: string;
  priority: number;
  offset: number;
  runId: string;
  droppedBy: ReplicaFilter | null;
  isChosen: boolean;
}

export interface Contender {
  name: string;
  offset: number;
  rank: number;
  state: ElectionState | 'absent';
  obstacle: Obstacle | undefined;
  delayMs: number | undefined;
  startsAtMs: number | undefined;
}

interface Common {
  /** The master in question. */
  subject: string;
  /** A finished one stays on show, each step as it stood when it was decided. */
  phase: 'calm' | 'running' | 'over';
  suspicion: Tally;
  ballot: Tally;
}

export interface SentinelElection extends Common {
  kind: 'sentinel';
  state: FailoverState;
  givesUpAtMs: number | null;
  replicas: RankedReplica[];
  /** The leader has made its choice, or found none to make. */
  isRanked: boolean;
  decidedBy: RankingRule | 'only' | null;
}

export interface ClusterElection extends Common {
  kind: 'cluster';
  state: ElectionState;
  givesUpAtMs: number | null;
  contenders: Contender[];
}

export type Election = SentinelElection | ClusterElection;

export interface ElectionQuery {
  /** The selected member, whose count is shown if it has one. */
  selected: string | undefined;
}

const ORDER: Voice['mark'][] = ['counted', 'coming', 'elsewhere', 'none', 'absent'];

export function inOrder(voices: Voice[]): Voice[] {
  return voices.sort(
    (a, b) =>
      ORDER.indexOf(a.mark) - ORDER.indexOf(b.mark) || a.name.localeCompare(b.name, 'en', { numeric: true }),
  );
}

export function membersAt({ history }: ProbeContext, ms: number): Map<string, MemberState> {
  return new Map(history.members.at(ms).map((member) => [member.name, member]));
}
