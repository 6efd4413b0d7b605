import type { Ballots } from '../../lab/probes/election/ballots.ts';
import { useFrame, useProbe } from '../state/hooks.ts';

/** The failover under way, or the last. Undefined where nobody votes. */
export function useBallots(): Ballots | undefined {
  const hasVoters = useFrame(({ scenario }) => ['sentinel', 'cluster'].includes(scenario.topology.mode));
  const ballots = useProbe('ballots', hasVoters ? {} : undefined);
  return hasVoters && ballots ? ballots : undefined;
}
