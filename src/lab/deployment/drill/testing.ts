import { checkScenario } from '../../scenario/check.ts';
import { drill } from './drill.ts';
import type { DrillOptions, DrillReport, Row } from './report.ts';
import { playLoss } from './trial.ts';

export const SENTINEL = {
  mode: 'sentinel',
  config: { appendonly: 'yes' },
  sentinelConfig: { 'down-after-milliseconds': 3000, 'failover-timeout': 5000 },
};
export const CLUSTER = { mode: 'cluster', config: { appendonly: 'yes', 'cluster-node-timeout': 2000 } };

/** On one seed, and without a fix unless the options ask for one. */
export function drilled(scenario: object, options: DrillOptions = {}): Promise<DrillReport> {
  return drill(checkScenario({ version: 1, ...scenario }), { seeds: [1, 1], seeksFix: false, ...options }, [
    playLoss,
  ]);
}

/** A topology's `nodes`, from the nodes on each host: `{ a: 'm1 s1' }`. */
export function onHosts(hosts: Record<string, string>): Record<string, { host: string }> {
  return Object.fromEntries(
    Object.entries(hosts).flatMap(([host, names]) => names.split(' ').map((name) => [name, { host }])),
  );
}

export const THREE_HOSTS = onHosts({ a: 'm1 s1', b: 'r1 s2', c: 'r2 s3' });

/** A scenario of the sound Sentinel deployment, with those fields laid over its topology. */
export function sentinel(more: { config?: object }): object {
  return { topology: { ...SENTINEL, ...more, config: { ...SENTINEL.config, ...more.config } } };
}

export function rowsOf({ rows }: DrillReport): Record<string, Row> {
  return Object.fromEntries(rows.map((row) => [row.title.en, row]));
}

/** Each row that did not pass, as "title: verdict cause…". */
export function failuresOf({ rows }: DrillReport): string[] {
  return rows
    .filter(({ verdict }) => verdict !== 'recovers')
    .map(
      ({ title, verdict, causes }) =>
        `${title.en}: ${[verdict, ...causes.map(({ kind }) => kind)].join(' ')}`,
    );
}
