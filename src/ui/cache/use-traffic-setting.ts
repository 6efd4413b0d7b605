import type { Step } from '../../lab/scenario/action-schema.ts';
import { useFrame } from '../state/hooks.ts';

/** What holds at the playhead for those callers of the shop: what the last action set, or else the scenario. */
export function useTrafficSetting(
  callers: string,
  field: 'rate' | 'shed' | 'absentIds',
): number | undefined {
  const settingOf = (step: Step): number | undefined =>
    'traffic' in step && step.traffic === callers ? step[field] : undefined;
  return useFrame(({ kept, scenario, nowMs }) => {
    const last = kept.recording.steps?.findLast((step) => step.at <= nowMs && settingOf(step) !== undefined);
    return last ? settingOf(last) : scenario.app?.traffic?.[callers]?.[field];
  });
}
