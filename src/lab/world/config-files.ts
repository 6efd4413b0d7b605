import type { Bytes } from '../../sim/bytes.ts';
import { BUS_PORT_OFFSET } from '../../redis/cluster/nodes/record.ts';
import { formatRange } from '../../redis/cluster/slots/ranges.ts';
import type { Address } from '../../clients/library/request.ts';
import { configLines, monitorLines } from '../scenario/config-lines.ts';
import { countsOf, engineOf, masterOptionsOf, type RosterEntry, settingsOf } from '../scenario/roster.ts';
import type { Topology } from '../scenario/schema.ts';
import { masterNamesOf, startingSlotsOf } from '../scenario/shards.ts';
import { addressIn } from '../scenario/wiring.ts';

/** The files of a deployment, as plain text: the lab boots from them, and so can real Redis. */

export interface PlacedNode {
  readonly plan: RosterEntry;
  readonly address: Address;
}

export interface StartingShard<N extends PlacedNode = PlacedNode> {
  master: N;
  /** The replicas that follow the master directly. */
  replicas: N[];
}

export function startingShardsOf<N extends PlacedNode>(nodes: readonly N[]): StartingShard<N>[] {
  return nodes
    .filter(({ plan }) => plan.role === 'master')
    .map((master) => ({ master, replicas: nodes.filter(({ plan }) => plan.replicaOf === master.plan.name) }));
}

export function usualPortOf(isSentinel: boolean): number {
  return isSentinel ? 26379 : 6379;
}

/** The cluster bus's port. It wraps round when the usual offset would take it past 65,535. */
export function busPortOf(port: number): number {
  return port + BUS_PORT_OFFSET > 65535 ? port - BUS_PORT_OFFSET : port + BUS_PORT_OFFSET;
}

/** Open to every simulated host. */
const LAB_ACCESS = ['protected-mode no', 'enable-debug-command yes'];

/** What has a node tell others its name, in place of its address. A cluster tells only its clients. */
function namingLines({ addressing, mode }: Topology, { name, role }: RosterEntry): Bytes[] {
  if (addressing !== 'name') return [];
  if (role === 'sentinel')
    return ['resolve-hostnames yes', 'announce-hostnames yes', `announce-ip ${name}`].map(
      (line) => `sentinel ${line}`,
    );
  return mode === 'cluster'
    ? [`cluster-announce-hostname ${name}`, 'cluster-preferred-endpoint-type hostname']
    : [`replica-announce-ip ${name}`];
}

function file(port: number, lines: readonly Bytes[]): Bytes {
  return [`port ${port}`, ...lines, ''].join('\n');
}

export function redisConf(
  topology: Topology,
  { plan, address }: PlacedNode,
  upstream: Address | undefined,
  access = LAB_ACCESS,
): Bytes {
  const lines = [...access, ...namingLines(topology, plan)];
  if (topology.mode === 'cluster') {
    lines.push('cluster-enabled yes');
    if (busPortOf(address.port) < address.port) lines.push(`cluster-port ${busPortOf(address.port)}`);
  } else if (upstream && settingsOf(topology, plan).replicaof === undefined) {
    lines.push(`replicaof ${upstream.host} ${upstream.port}`);
  }
  return file(address.port, [
    ...lines,
    ...configLines({ ...topology.config, ...plan.config }, engineOf(topology, plan)),
  ]);
}

export function sentinelConf(
  topology: Topology,
  { plan, address }: PlacedNode,
  masters: readonly Address[],
  access = LAB_ACCESS,
): Bytes {
  const { quorum } = countsOf(topology);
  const startingNames = masterNamesOf(topology);
  const own = new Map(masterOptionsOf(topology).map((options, index) => [startingNames[index], options]));
  const { monitors } = plan;
  const monitored =
    plan.monitored ??
    new Map(
      monitors
        ? Object.entries(monitors).map(([name, { address: written }]) => [
            name,
            written ? addressIn(written) : masters[startingNames.indexOf(name)],
          ])
        : masters.map((master, index) => [startingNames[index], master]),
    );
  const names = [...monitored.keys()];
  return file(address.port, [
    ...access,
    ...namingLines(topology, plan),
    ...[...monitored].map(
      ([name, { host, port }]) =>
        `sentinel monitor ${name} ${host} ${port} ${monitors?.[name].quorum ?? own.get(name)?.quorum ?? quorum}`,
    ),
    ...configLines({ ...topology.sentinelConfig, ...plan.config }, engineOf(topology, plan), names),
    ...names.flatMap((name) => [
      ...configLines(own.get(name)?.sentinelConfig ?? {}, engineOf(topology, plan), [name]),
      ...monitorLines(monitors?.[name].config ?? {}, name, engineOf(topology, plan)),
    ]),
  ]);
}

/** A master's starting data, under the name that it will load: with an AOF, Redis ignores its RDB file. */
export function dataFileOf(topology: Topology, plan: RosterEntry): [string, Bytes] | undefined {
  const { data } = plan;
  if (data === undefined) return undefined;
  const { appendonly, appendfilename, dbfilename } = settingsOf(topology, plan);
  const isAppending = /^(yes|true)$/i.test(String(appendonly));
  return [
    String(isAppending ? (appendfilename ?? 'appendonly.aof') : (dbfilename ?? 'dump.rdb')),
    atob(data),
  ];
}

/** What a sentinel has added to its file once it has met everyone. */
export function sentinelMemory<N extends PlacedNode>(
  topology: Topology,
  self: N,
  sentinels: readonly N[],
  shards: readonly StartingShard<N>[],
  idOf: (node: N) => string,
  addressOf: (node: N) => Address,
): Bytes {
  const at = (node: N): string => `${addressOf(node).host} ${addressOf(node).port}`;
  const names = masterNamesOf(topology);
  const peers = sentinels.filter((sentinel) => sentinel !== self);
  const isWatched = (index: number): boolean =>
    Object.hasOwn(self.plan.monitors ?? { [names[index]]: true }, names[index]);
  const known = shards.flatMap(({ replicas }, index) =>
    !isWatched(index)
      ? []
      : [
          ...replicas.map((replica) => `sentinel known-replica ${names[index]} ${at(replica)}`),
          ...peers.map((peer) => `sentinel known-sentinel ${names[index]} ${at(peer)} ${idOf(peer)}`),
        ],
  );
  return [`sentinel myid ${idOf(self)}`, ...known, ''].join('\n');
}

/** Each member's nodes.conf, as `redis-cli --cluster create` leaves it. */
export function nodesConfs<N extends PlacedNode>(
  topology: Topology,
  shards: readonly StartingShard<N>[],
  idOf: (node: N, purpose?: string) => string,
  savedAtMs: number,
  addressOf = (node: N): Address => node.address,
): Map<N, () => Bytes> {
  const ranges = startingSlotsOf(topology);
  const rows = shards.flatMap(({ master, replicas }, index) =>
    [master, ...replicas].map((node) => {
      const { host, port } = addressOf(node);
      const hostname = topology.addressing === 'name' ? node.plan.name : '';
      const role = node === master ? 'master -' : `slave ${idOf(master)}`;
      const slots = node === master ? ranges[index].map((range) => ` ${formatRange(range)}`).join('') : '';
      return {
        node,
        head: `${idOf(node)} ${host}:${port}@${busPortOf(port)},${hostname},tls-port=0,shard-id=${idOf(master, 'shard')} `,
        tail: `${role} 0 ${savedAtMs} ${index + 1} connected${slots}\n`,
      };
    }),
  );
  // The files differ only in which line says `myself`, so they share their text.
  const table = `${rows.map(({ head, tail }) => head + tail).join('')}vars currentEpoch ${rows.length} lastVoteEpoch 0\n`;
  let offset = 0;
  return new Map(
    rows.map(({ node, head, tail }) => {
      const flagsAt = offset + head.length;
      offset = flagsAt + tail.length;
      return [node, () => `${table.slice(0, flagsAt)}myself,${table.slice(flagsAt)}`];
    }),
  );
}
