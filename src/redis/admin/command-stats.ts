import { MICROSECOND } from '../../sim/time.ts';
import type { InfoFields } from '../server/info.ts';
import type { Server } from '../server/server.ts';

export function commandFields({ commands, stats }: Server): InfoFields {
  const fields: InfoFields = {};
  for (const { id, fullName } of commands.all) {
    const counted = stats.commands[id];
    if (!counted) continue;
    const { calls, durationNs, rejectedCalls, failedCalls } = counted;
    const usec = Math.floor(durationNs / MICROSECOND);
    fields[`cmdstat_${fullName}`] =
      `calls=${calls},usec=${usec},usec_per_call=${(calls && usec / calls).toFixed(2)},` +
      `rejected_calls=${rejectedCalls},failed_calls=${failedCalls}`;
  }
  return fields;
}

export function errorFields({ stats }: Server): InfoFields {
  const fields: InfoFields = {};
  for (const code of [...stats.errorsByCode.keys()].sort()) {
    fields[`errorstat_${code.replace(/[#:\r\n]/g, '_')}`] = `count=${stats.errorsByCode.get(code)}`;
  }
  return fields;
}

export function latencyFields({ commands, stats, config }: Server): InfoFields {
  const fields: InfoFields = {};
  const percents = config.values['latency-tracking']
    ? config.values['latency-tracking-info-percentiles']
    : [];
  for (const { id, fullName } of commands.all) {
    const histogram = stats.commands[id]?.latencies;
    if (!histogram?.count || percents.length === 0) continue;
    fields[`latency_percentiles_usec_${fullName}`] = percents
      .map((percent) => `p${percent}=${(histogram.percentileNs(percent) / MICROSECOND).toFixed(3)}`)
      .join(',');
  }
  return fields;
}
