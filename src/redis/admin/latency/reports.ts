import type { Sample, Series } from './spikes.ts';

const COLUMNS = 80;
const ROWS = 4;
/** The top of a bar, by how far up its row it reaches. */
const TOPS = '_o#';
const AGE_UNITS = [
  ['d', 86400],
  ['h', 3600],
  ['m', 60],
] as const;

/** One bar per sample, with its age written downwards beneath it. */
export function graph(event: string, { samples, worstMs }: Series, nowSeconds: number): string {
  const latencies = samples.map(({ latencyMs }) => latencyMs);
  const [lowMs, highMs] = [Math.min(...latencies), Math.max(...latencies)];
  const steps = ROWS * TOPS.length;
  const columnOf = ({ atSeconds, latencyMs }: Sample): string => {
    const step = Math.min(steps - 1, Math.floor(((latencyMs - lowMs) * steps) / (highMs - lowMs || 1)));
    const bar = TOPS[step % TOPS.length] + '|'.repeat(Math.floor(step / TOPS.length));
    return `${bar.padStart(ROWS)} ${age(nowSeconds - atSeconds)}`;
  };
  const pages = [samples.slice(0, COLUMNS), samples.slice(COLUMNS)].filter((page) => page.length > 0);
  const heading = `${event} - high ${highMs} ms, low ${lowMs} ms (all time high ${worstMs} ms)`;
  return `${heading}\n${'-'.repeat(COLUMNS)}\n${pages.map((page) => upright(page.map(columnOf))).join('\n')}`;
}

function age(seconds: number): string {
  const [unit, size] = AGE_UNITS.find(([, least]) => seconds >= least) ?? ['s', 1];
  return `${Math.floor(seconds / size)}${unit}`;
}

function upright(columns: string[]): string {
  const length = Math.max(...columns.map((column) => column.length));
  const lineAt = (row: number): string => columns.map((column) => column[row] ?? ' ').join('');
  return Array.from({ length }, (_, row) => `${lineAt(row).padEnd(COLUMNS)}\n`).join('');
}

const ADVICE: [events: RegExp, advice: string][] = [
  [/^command$/, 'SLOWLOG GET names the slow commands. Keep O(N) commands away from large keys.'],
  [/^fast-command$/, 'Even O(1) commands were slow, so the host is short of CPU.'],
  [/^fork$/, 'A fork takes longer the more memory the server holds. Save less often, or on a replica.'],
  [/^aof-/, 'The disk is holding up the AOF. Consider appendfsync everysec, or no-appendfsync-on-rewrite.'],
  [/^expire-/, 'Many keys expire together. Add jitter to their TTLs, or turn on lazyfree-lazy-expire.'],
  [/^eviction-/, 'Much was evicted at once. Lower maxmemory in steps, or turn on lazyfree-lazy-eviction.'],
];

export function diagnosis(
  byEvent: ReadonlyMap<string, Series>,
  isMonitoring: boolean,
  nowSeconds: number,
): string {
  if (byEvent.size === 0) {
    return isMonitoring
      ? 'No latency spike has been observed.\n'
      : 'Latency monitoring is disabled. Use "CONFIG SET latency-monitor-threshold <milliseconds>" to enable it.\n';
  }
  const events = [...byEvent.keys()];
  const findings = [...byEvent].map(
    ([event, series], index) => `${index + 1}. ${event}: ${summary(series, nowSeconds)}`,
  );
  const advice = ADVICE.flatMap(([pattern, text]) =>
    events.some((event) => pattern.test(event)) ? `- ${text}` : [],
  );
  return ['This server has had latency spikes.', '', ...findings, '', ...advice, ''].join('\n');
}

function summary({ samples, worstMs }: Series, nowSeconds: number): string {
  const mean = (measure: (latencyMs: number) => number): number =>
    Math.floor(samples.reduce((sum, { latencyMs }) => sum + measure(latencyMs), 0) / samples.length);
  const averageMs = mean(Number);
  const deviationMs = mean((latencyMs) => Math.abs(latencyMs - averageMs));
  const period = (Math.max(1, nowSeconds - samples[0].atSeconds) / samples.length).toFixed(2);
  return (
    `${samples.length} latency spikes (average ${averageMs}ms, mean deviation ${deviationMs}ms, ` +
    `period ${period} sec). Worst all time event ${worstMs}ms.`
  );
}
