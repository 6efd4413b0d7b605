import { range } from 'd3';
import type { Step } from '../../lab/scenario/action-schema.ts';
import type { Counts } from '../../lab/scenario/roster.ts';
import { useRerun } from '../picture/use-rerun.ts';
import { useController, useFrame } from '../state/hooks.ts';

/** What a step becomes among other nodes. Newcomers join the larger side of a cut, and a step on a node that is gone is left out. */
export function resized(step: Step, before: readonly string[], after: readonly string[]): Step[] {
  const gone = new Set(before.filter((name) => !after.includes(name)));
  if (!('cut' in step)) {
    const words = JSON.stringify(Object.values(step)).split(/[^\w.-]+/);
    return words.some((word) => gone.has(word)) ? [] : [step];
  }
  const [from, to] = step.cut.map((side) => side.filter((name) => !gone.has(name)));
  (from.length > to.length ? from : to).push(...after.filter((name) => !before.includes(name)));
  return from.length > 0 && to.length > 0 ? [{ ...step, cut: [from, to] }] : [];
}

function namesOf({
  masters,
  replicas,
  sentinels,
}: Pick<Counts, 'masters' | 'replicas' | 'sentinels'>): string[] {
  const counts = { m: masters, r: masters * replicas, s: sentinels };
  return Object.entries(counts).flatMap(([letter, count]) =>
    range(count).map((index) => `${letter}${index + 1}`),
  );
}

/** Plays the run again with other numbers of nodes. Undefined once single nodes have been set up, added or removed. */
export function useResize(): ((counts: Partial<Counts>) => Promise<void>) | undefined {
  const rerun = useRerun();
  const { store } = useController();
  const isRegular = useFrame(
    ({ scenario: { topology }, kept }) =>
      !topology.nodes &&
      !Array.isArray(topology.replicas) &&
      !kept.recording.steps?.some((step) => 'add' in step || 'remove' in step),
  );
  if (!isRegular) return undefined;
  return (counts) => {
    const members = store.getState().frame?.members ?? [];
    const [masters, replicas, sentinels] = ['master', 'replica', 'sentinel'].map(
      (role) => members.filter(({ origin }) => origin.role === role).length,
    );
    const before = { masters, replicas: replicas / masters, sentinels };
    return rerun({ topology: counts }, (step) =>
      resized(step, namesOf(before), namesOf({ ...before, ...counts })),
    );
  };
}
