import { electionChart } from '../../redis/cluster/failover/election-chart.ts';
import { syncChart } from '../../redis/replication/sync-chart.ts';
import { failoverChart } from '../../redis/sentinel/failover-chart.ts';
import type { Chart, ChartDefinition, ChartNames } from '../../redis/statechart.ts';
import type { ProbeContext } from './probe.ts';

const CHARTS = { failover: failoverChart, election: electionChart, sync: syncChart };

export type ChartName = keyof typeof CHARTS;
export type NamesOf<Name extends ChartName> =
  (typeof CHARTS)[Name] extends Chart<infer Names> ? Names : never;

export interface RuleOutline {
  event: string;
  guard: string | undefined;
  /** Undefined if it stays where it is. */
  target: string | undefined;
  /** An earlier rule for the same event is tried first. */
  isFallback: boolean;
}

export interface ChartOutline {
  states: { name: string; rules: RuleOutline[] }[];
  anyState: RuleOutline[];
}

/** The very definitions that drive the engine, to be drawn. */
export const chartProbe = {
  fromJournal(_: ProbeContext, { chart }: { chart: ChartName }): ChartOutline {
    const { states, anyState }: ChartDefinition<ChartNames> = CHARTS[chart].definition;
    return {
      states: Object.entries(states).map(([name, { on }]) => ({ name, rules: outlineOf(on) })),
      anyState: outlineOf(anyState),
    };
  },
};

/** Without the work that a state always does, which decides nothing. */
function outlineOf(rules: ChartDefinition<ChartNames>['anyState']): RuleOutline[] {
  return Object.entries(rules)
    .flatMap(([event, list = []]) =>
      list.map(({ guard, target }, index) => ({ event, guard, target, isFallback: index > 0 })),
    )
    .filter(({ guard, target }) => guard ?? target);
}
