import type { AnswerOf, ProbeName, QueryOf } from '../../lab/probes/probes.ts';
import { useReducedMotion } from '../common/use-media-query.ts';
import { useFrame, useProbe } from '../state/hooks.ts';
import { type ComparedRun, useDrawnRuns } from './variants.ts';

/** A run, and what its probe has answered. A variant has no answer while it catches up. */
export interface Side<Answer> {
  run: ComparedRun;
  answer: Answer | undefined;
}

/** For reduced motion, a picture that follows the playhead moves in steps of this length. */
const STEP_MS = 1000;

export function useStepMs(): number | undefined {
  return useReducedMotion() ? STEP_MS : undefined;
}

interface SideOptions<N extends ProbeName> {
  /** The variant's question, where it depends on the scenario's answer, so that both draw the same stretch of time. */
  variantQuery?: (own: AnswerOf<N> | undefined) => QueryOf<N>;
  /** As in `useDrawnRuns`. */
  variant?: string | false;
}

/** Asks one probe of the scenario and, if a variant is drawn beside it, of that too. */
export function useSides<N extends ProbeName>(
  probe: N,
  query: QueryOf<N>,
  { variantQuery = () => query, variant }: SideOptions<N> = {},
): Side<NonNullable<AnswerOf<N>>>[] {
  const [ownRun, otherRun] = useDrawnRuns(variant);
  const own = useProbe(probe, query);
  const other = useProbe(probe, otherRun && variantQuery(own), otherRun?.variant);
  // While a new variant is replayed up to the playhead, `other` is still the previous variant's answer.
  const isCatchingUp = useFrame(({ playback }) => playback.job?.kind === 'replaying');
  const first = { run: ownRun, answer: own ?? undefined };
  return otherRun
    ? [first, { run: otherRun, answer: isCatchingUp ? undefined : (other ?? undefined) }]
    : [first];
}
