import type { Scenario } from '../../lab/scenario/schema.ts';

/** Whether a scenario holds keys from the user's dump.rdb. They are the file's content, so they are never stored. */
export function holdsImportedData(scenario: unknown): boolean {
  return Object.values((scenario as Scenario | undefined)?.topology?.nodes ?? {}).some(({ data }) => data);
}

export function withoutImportedData(scenario: Scenario): Scenario {
  const nodes = Object.entries(scenario.topology.nodes ?? {}).map(
    ([name, { data: _, ...options }]) => [name, options] as const,
  );
  return { ...scenario, topology: { ...scenario.topology, nodes: Object.fromEntries(nodes) } };
}
