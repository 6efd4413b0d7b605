import { useMemo } from 'react';
import type { MemberState } from '../../lab/history/member-state.ts';
import { useFrame, useLab, useProbe, useTarget } from '../state/hooks.ts';
import { byName } from '../state/members.ts';
import type { Situation } from './offer.ts';

/** With `followsKey` and nothing selected, the target is the master of the key that the picture shows. */
export function useSituation(followsKey: boolean): Situation {
  const topology = useFrame((frame) => frame.scenario.topology);
  const steps = useFrame((frame) => frame.kept.recording.steps);
  const stepCount = useFrame(({ nowMs }) => (steps?.findLastIndex(({ at }) => at <= nowMs) ?? -1) + 1);
  const usualTarget = useTarget();
  return {
    steps: useMemo(() => steps?.slice(0, stepCount) ?? [], [steps, stepCount]),
    target: useMasterOfKey(followsKey) ?? usualTarget,
    members: useFrame((frame) => frame.members),
    mode: topology.mode,
    topology,
    shardCount: topology.masters ?? [topology.replicas].flat().length,
    hasCuts: useFrame((frame) => frame.cuts.length > 0),
  };
}

function useMasterOfKey(isWanted: boolean): MemberState | undefined {
  const watched = useProbe('watchedKey', isWanted ? {} : undefined);
  const isFree = useLab(({ selected }) => isWanted && selected === undefined);
  return useFrame(({ members }) =>
    isFree && watched ? byName(members).get(watched.master ?? '') : undefined,
  );
}
