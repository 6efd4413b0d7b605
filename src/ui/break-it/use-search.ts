import { useEffect, useRef, useState } from 'react';
import type { Scenario } from '../../lab/scenario/schema.ts';
import type { SearchPlan } from '../../lab/search/plan.ts';
import type { Counterexample } from '../../lab/search/trial.ts';
import {
  type GoalName,
  search,
  type SearchOptions,
  type SearchProgress,
  type Trial,
} from '../../shared/search.ts';
import { useController } from '../state/hooks.ts';
import type { Session } from '../state/worker-pool.ts';

export interface SearchState {
  progress: SearchProgress;
  plan?: SearchPlan;
  found?: Counterexample;
  ending?: 'finished' | 'stopped';
  problem?: string;
}

const BEGINNING: SearchState = { progress: { triedCount: 0, tally: {} } };

/** Searches on a worker for each core, afresh whenever an argument changes, until it is stopped or the component goes. */
export function useSearch(
  recording: Scenario,
  goal: GoalName,
  options: SearchOptions,
): [SearchState, stop: () => void] {
  const { pool } = useController();
  const [state, setState] = useState(BEGINNING);
  const searching = useRef<AbortController>(undefined);
  useEffect(() => {
    const own = (searching.current = new AbortController());
    const note = (change: Partial<SearchState>): void => {
      if (!own.signal.aborted) setState((before) => ({ ...before, ...change }));
    };
    const run = async (sessions: Session[]): Promise<void> => {
      const [first] = sessions;
      const plan = await first.planSearch(recording, options, goal);
      note({ plan });
      const lanes = sessions.map((session) => (trial: Trial) => session.playTrial(plan, trial));
      const { smallest } = await search(lanes, plan.baseline, options.tries, (progress) =>
        note({ progress }),
      );
      note({ found: smallest && (await first.counterexampleOf(plan, smallest)), ending: 'finished' });
    };
    pool.lend(own.signal, run).catch((error: Error) => note({ problem: error.message }));
    return () => {
      own.abort();
      setState(BEGINNING);
    };
  }, [pool, recording, goal, options]);
  const stop = (): void => {
    searching.current?.abort();
    setState((before) => ({ ...before, ending: 'stopped' }));
  };
  return [state, stop];
}
