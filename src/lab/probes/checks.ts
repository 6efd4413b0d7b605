import { judge, type Verdict } from '../checkers/judge.ts';
import type { LostWrite } from '../checkers/lost-writes.ts';
import type { Condition } from '../scenario/condition-schema.ts';
import type { ProbeContext } from './probe.ts';

export interface ConditionsQuery {
  /** Checked already. */
  conditions: Condition[];
  /** Nothing before this counts. */
  fromMs?: number;
}

export const conditionsProbe = {
  fromJournal({ history, nowMs }: ProbeContext, { conditions, fromMs }: ConditionsQuery): Verdict[] {
    return conditions.map((condition) => judge(condition, history.checkers, nowMs, fromMs));
  },
};

/** How many acknowledged writes are lost at the playhead, and the latest of them. */
export const lostWritesProbe = {
  fromJournal({ history, nowMs }: ProbeContext, _: unknown): { count: number; writes: LostWrite[] } {
    const { lostWrites } = history.checkers;
    return { count: lostWrites.countAt(nowMs), writes: lostWrites.namedAt(nowMs) };
  },
};
