import type { ReactElement } from 'react';
import type { Step } from '../../lab/scenario/action-schema.ts';
import { SizeSlider } from '../picture/size-slider.tsx';
import { useRerun } from '../picture/use-rerun.ts';
import { useFrame } from '../state/hooks.ts';
import { defineText, useText } from '../text/text.ts';

const TEXT = defineText({ en: { nodes: 'nodes' }, zh: { nodes: '个节点' } });
const SIZES = [10, 24, 48, 100, 200];

/** For a cluster of masters that are all alike. In any other, a count of masters is not a count of nodes. */
export default function ClusterSize(): ReactElement | null {
  const text = useText(TEXT);
  const rerun = useRerun();
  const { masters, replicas, nodes } = useFrame(({ scenario }) => scenario.topology);
  if (masters === undefined || replicas !== 0 || nodes) return null;
  return (
    <SizeSlider
      label={text.nodes}
      stops={SIZES}
      value={masters}
      onChange={(count) => rerun({ topology: { masters: count } }, (step) => resized(step, masters, count))}
    />
  );
}

/** A step on a master that is no longer there is dropped, and a cut from all the others stays so. */
function resized(step: Step, oldCount: number, count: number): Step[] {
  const isGone = (name: string): boolean => Number(/^m(\d+)$/.exec(name)?.[1]) > count;
  if (!('cut' in step))
    return Object.values(step).some((value) => typeof value === 'string' && isGone(value)) ? [] : [step];
  const added = Array.from(
    { length: Math.max(0, count - oldCount) },
    (_, index) => `m${oldCount + index + 1}`,
  );
  const [from, to] = step.cut.map((side) => [
    ...side.filter((name) => !isGone(name)),
    ...(side.length >= oldCount - 1 ? added : []),
  ]);
  return from.length > 0 && to.length > 0 ? [{ ...step, cut: [from, to] }] : [];
}
