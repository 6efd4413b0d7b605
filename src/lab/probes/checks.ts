import { judge, type Verdict } from '../checkers/judge.ts';
import type { LostWrite } from '../checkers/lost-writes.ts';
import type { Outage } from '../checkers/outages.ts';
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

/** The latest outage, and the masters that are rivals at the playhead. */
export const findingsProbe = {
  fromJournal(
    { history, nowMs }: ProbeContext,
    _: unknown,
  ): { outage: Outage | undefined; rivals: string[][] } {
    const { outages, mastery } = history.checkers;
    return { outage: outages.latestAt(nowMs), rivals: mastery.at(nowMs)?.rivals ?? [] };
  },
};

/** How many acknowledged writes are lost at the playhead, and the latest of them. */
export const lostWritesProbe = {
  fromJournal({ history, nowMs }: ProbeContext, _: unknown): { count: number; writes: LostWrite[] } {
    const { lostWrites } = history.checkers;
    return { count: lostWrites.countAt(nowMs), writes: lostWrites.namedAt(nowMs) };
  },
};
