import type { AnyStateMachine } from 'xstate';
import { electionMachine } from '../../redis/cluster/election-machine.ts';
import { syncChart } from '../../redis/replication/sync-chart.ts';
import { failoverChart } from '../../redis/sentinel/failover-chart.ts';
import type { ProbeContext } from './probe.ts';

export interface ChartOutline {
  states: { name: string; description: string }[];
  /** By index. Transitions that any state can take are left out. */
  edges: { from: number; to: number }[];
}

const CHARTS: Record<ChartName, AnyStateMachine> = {
  failover: failoverChart,
  election: electionMachine,
  sync: syncChart,
};

export type ChartName = 'failover' | 'election' | 'sync';

/** The very definitions that drive the engine, as shapes to draw. */
export const chartProbe = {
  fromJournal(_: ProbeContext, { chart }: { chart: ChartName }): ChartOutline {
    const nodes = Object.values(CHARTS[chart].states);
    const edges = nodes.flatMap((node, from) => {
      const targets = [...node.transitions.values()].flat().flatMap(({ target }) => target ?? []);
      return [...new Set(targets)].map((target) => ({ from, to: nodes.indexOf(target) }));
    });
    return {
      states: nodes.map(({ key, description = '' }) => ({ name: key, description })),
      edges: edges.filter(({ from, to }) => from !== to),
    };
  },
};
