import type { Bytes } from '../../../sim/bytes.ts';
import { MICROSECOND } from '../../../sim/time.ts';
import type { Command, CommandSpec } from '../../commands/command.ts';
import { HELP } from '../../commands/help.ts';
import { MapReply, type Reply, ReplyError, Verbatim } from '../../protocol/reply.ts';
import type { Client } from '../../server/client.ts';
import { bucketOf, type Histogram } from '../../server/histogram.ts';
import { diagnosis, graph } from './reports.ts';
import { Spikes } from './spikes.ts';

const FIRST_STEP_NS = 1024;

function latest({ server }: Client): Reply {
  return [...server.part(Spikes).byEvent].map(([event, { samples, worstMs }]) => {
    const { atSeconds, latencyMs } = samples[samples.length - 1];
    return [event, atSeconds, latencyMs, worstMs];
  });
}

function history({ server }: Client, args: Bytes[]): Reply {
  const samples = server.part(Spikes).byEvent.get(args[2])?.samples ?? [];
  return samples.map(({ atSeconds, latencyMs }) => [atSeconds, latencyMs]);
}

function drawGraph({ server }: Client, [, , event]: Bytes[]): Reply {
  const series = server.part(Spikes).byEvent.get(event);
  if (!series) throw new ReplyError(`ERR No samples available for event '${event}'`);
  return new Verbatim(graph(event, series, Math.floor(server.nowMs / 1000)));
}

function doctor({ server }: Client): Reply {
  const isMonitoring = server.config.values['latency-monitor-threshold'] > 0;
  return new Verbatim(diagnosis(server.part(Spikes).byEvent, isMonitoring, Math.floor(server.nowMs / 1000)));
}

function reset({ server }: Client, args: Bytes[]): Reply {
  const { byEvent } = server.part(Spikes);
  const events = args.length > 2 ? args.slice(2) : [...byEvent.keys()];
  return events.filter((event) => byEvent.delete(event.toLowerCase())).length;
}

function histograms({ server: { commands, stats } }: Client, args: Bytes[]): Reply {
  const withSubcommands = (command: Command | undefined): Command[] =>
    command ? [command, ...command.subcommands.values()] : [];
  const named = args.slice(2).flatMap((name) => withSubcommands(commands.findByFullName(name)));
  return new MapReply(
    (args.length > 2 ? named : commands.all).flatMap(({ id, fullName }) => {
      const histogram = stats.commands[id]?.latencies;
      if (!histogram?.count) return [];
      return [fullName, MapReply.of({ calls: histogram.count, histogram_usec: byPowersOfTwo(histogram) })];
    }),
  );
}

function byPowersOfTwo(histogram: Histogram): Reply {
  const counts = new Map<number, number>();
  let stepNs = FIRST_STEP_NS;
  for (const [durationNs, count] of histogram.cumulative()) {
    while (bucketOf(stepNs) < durationNs) stepNs *= 2;
    counts.set(Math.floor(bucketOf(stepNs) / MICROSECOND), count);
  }
  return new MapReply([...counts].flat());
}

const REPORT = {
  arity: 2,
  flags: 'admin noscript loading stale',
  tips: 'nondeterministic_output request_policy:all_nodes response_policy:special',
  syntax: '',
};
const OF_EVENT = { ...REPORT, arity: 3, syntax: 'event' };

export const LATENCY: CommandSpec = {
  name: 'latency',
  arity: -2,
  flags: '',
  syntax: '',
  summary: 'Reports what has held the server up.',
  subcommands: [
    { ...REPORT, name: 'latest', summary: 'Gives the last and the worst spike of each event.', run: latest },
    { ...OF_EVENT, name: 'history', summary: "Gives an event's spikes.", run: history },
    { ...OF_EVENT, name: 'graph', summary: "Draws an event's spikes.", run: drawGraph },
    { ...REPORT, name: 'doctor', summary: 'Sums up the spikes and suggests remedies.', run: doctor },
    {
      ...REPORT,
      name: 'histogram',
      arity: -2,
      syntax: '[command [command ...]]',
      summary: 'Gives how long calls took, by powers of two.',
      run: histograms,
    },
    {
      ...REPORT,
      name: 'reset',
      arity: -2,
      tips: 'request_policy:all_nodes response_policy:agg_sum',
      syntax: '[event [event ...]]',
      summary: 'Forgets the spikes of these events, or of all.',
      run: reset,
    },
    HELP,
  ],
};
