import type { Step } from '../../lab/scenario/action-schema.ts';
import { rosterOf } from '../../lab/scenario/roster.ts';
import type { Topology } from '../../lab/scenario/schema.ts';
import { useRerun } from '../picture/use-rerun.ts';
import { useFrame } from '../state/hooks.ts';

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

/** Plays the run again with other numbers of nodes. Undefined once single nodes have been set up or added, as their names would clash. */
export function useResize(): ((counts: Partial<Topology>) => Promise<void>) | undefined {
  const rerun = useRerun();
  const topology = useFrame((frame) => frame.scenario.topology);
  const hasAdded = useFrame(({ kept }) => kept.recording.steps?.some((step) => 'add' in step));
  const namesIn = (each: Topology): string[] => rosterOf(each).map(({ name }) => name);
  if (topology.nodes || hasAdded) return undefined;
  return (counts) =>
    rerun({ topology: counts }, (step) =>
      resized(step, namesIn(topology), namesIn({ ...topology, ...counts })),
    );
}
