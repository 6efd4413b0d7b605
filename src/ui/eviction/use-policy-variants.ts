import { policyVariantsFor } from '../../lessons/eviction.ts';
import { useController, useFrame } from '../state/hooks.ts';

/** The two policies whose shelves stand side by side during a scan. */
export const SCAN_POLICIES = ['allkeys-lru', 'allkeys-lfu'] as const;

/** Whether the scenario has a variant for each of those policies, and how to give it those that it lacks. */
export function usePolicyVariants(policies: readonly string[]): { areThere: boolean; add: () => void } {
  const controller = useController();
  const { variants = [], topology } = useFrame((frame) => frame.scenario);
  const missing = policyVariantsFor(topology.nodes, policies).filter(
    (each) => !variants.some(({ name }) => name === each.name),
  );
  const areThere = missing.length === 0;
  return {
    areThere,
    add: () => areThere || controller.attempt(controller.session.setVariants([...variants, ...missing])),
  };
}
