import type { Ballots } from '../../lab/probes/election/ballots.ts';
import { deployedModeOf } from '../build/deployment.ts';
import { useFrame, useProbe } from '../state/hooks.ts';

/** The failover under way, or the last. Undefined where nobody votes. */
export function useBallots(): Ballots | undefined {
  const hasVoters = useFrame((frame) => ['sentinel', 'cluster'].includes(deployedModeOf(frame)));
  const ballots = useProbe('ballots', hasVoters ? {} : undefined);
  return hasVoters && ballots ? ballots : undefined;
}
