import type { History } from './history.ts';

const COLUMNS = [
  'time_s',
  'member',
  'role',
  'status',
  'ok_per_s',
  'failed_per_s',
  'latency_ms',
  'cpu_share',
  'keys',
  'memory_bytes',
  'offset',
];
const MOST_ROWS = 200_000;

/** A row per member and sample. The only text in it is names, which begin with a letter or a digit, so no cell is a formula. */
export function metricsCsv({ traffic, members }: History): string {
  const times = traffic.totals.items.map(({ atMs }) => atMs);
  const every = Math.ceil((times.length * members.at(Infinity).length) / MOST_ROWS);
  const rows = times
    .filter((_, index) => index % every === 0)
    .flatMap((atMs) =>
      members.at(atMs).map(({ name, role, status, rates, server, replication }) => {
        const figures = [
          rates.ok,
          rates.failed,
          rates.latencyMs,
          server?.busyShare,
          server?.keyCount,
          server?.memoryBytes,
          replication?.offset,
        ];
        return [
          atMs / 1000,
          name,
          role,
          status,
          ...figures.map((figure) => (figure === undefined ? '' : Number(figure.toFixed(4)))),
        ];
      }),
    );
  return [COLUMNS, ...rows].map((row) => `${row.join(',')}\r\n`).join('');
}
