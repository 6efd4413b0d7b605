import type { Step } from '../../lab/scenario/action-schema.ts';
import { stepsSoFar } from '../picture/steps-so-far.ts';
import { useFrame } from '../state/hooks.ts';

/** What holds at the playhead for those callers of the shop: what the last action set, or else the scenario. */
export function useTrafficSetting(callers: string, field: 'rate' | 'shed' | 'absentIds'): number | undefined {
  const settingOf = (step: Step): number | undefined =>
    'traffic' in step && step.traffic === callers ? step[field] : undefined;
  return useFrame((frame) => {
    const last = stepsSoFar(frame).findLast((step) => settingOf(step) !== undefined);
    return last ? settingOf(last) : frame.scenario.app?.traffic?.[callers]?.[field];
  });
}
