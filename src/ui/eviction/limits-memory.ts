import type { Scenario } from '../../lab/scenario/schema.ts';

/** Whether any server has a `maxmemory`. One of 0, however it is written, is no limit. */
export function limitsMemory({ topology }: Scenario): boolean {
  return [topology, ...Object.values(topology.nodes ?? {})].some(
    ({ config }) => parseFloat(String(config?.maxmemory)) > 0,
  );
}
