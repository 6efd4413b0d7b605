import type { EngineName } from '../../shared/engines.ts';
import type { DataFile } from '../../shared/disks.ts';
import type { ZoneFate } from '../../shared/diagnosis.ts';
import type { SupervisorName } from '../../shared/supervisors.ts';
import { DEFAULT_SYNC_NS } from '../../sim/disk.ts';
import { nsToMs } from '../../sim/time.ts';
import { type ClusterSummary, clusterSummary } from '../../redis/cluster/inspect.ts';
import { inspectReplication, type ReplicationView } from '../../redis/replication/inspect.ts';
import { inspectSentinel } from '../../redis/sentinel/inspect.ts';
import type { SentinelView } from '../../redis/sentinel/view.ts';
import type { Account } from '../account/account.ts';
import { hindranceOf } from '../account/reachability.ts';
import type { ShardMember } from '../account/shards/shard.ts';
import type { WorkerMember } from '../locks/worker-member.ts';
import type { StartingRole } from '../scenario/roster.ts';
import type { ClientKind, ClientMember } from '../world/client-member.ts';
import { LoadMember } from '../world/load-member.ts';
import type { Fate, Member } from '../world/member.ts';
import { ProxyMember } from '../world/proxy-member.ts';
import { keyCountOf, RedisNode } from '../world/redis-node.ts';
import type { Rates } from './traffic.ts';
import { type Trouble, troublesOf } from './troubles.ts';

export type Role = 'master' | 'replica' | 'spare' | 'sentinel' | 'client';
export type Status = 'up' | 'paused' | 'removed' | Fate;

/** Everything that a view may know of one node or client at one moment. */
export interface MemberState {
  atMs: number;
  name: string;
  /** The server that it runs, or last ran. Undefined for a client. */
  engine: EngineName | undefined;
  /** While it is down, the role that it had. */
  role: Role;
  /** Where it began, which fixes its place on the stage. */
  origin: { role: StartingRole | 'client'; replicaOf: string | undefined };
  /** Whom it replicates, by name. */
  follows: string | undefined;
  /** A server's shard, counted from 0 in the order of the topology. It stays the same through failovers. */
  shard: number | undefined;
  /** It runs as a master, and another is the rightful master of its keys. */
  isDeposed: boolean;
  status: Status;
  statusSinceMs: number;
  /** What keeps a running server from answering. */
  hindrance: 'loading' | 'script' | 'stalled' | undefined;
  troubles: Trouble[];
  /** Those that are on its disk. */
  dataFiles: DataFile[];
  supervisor: SupervisorName | undefined;
  host: string;
  zone: { name: string; fate: ZoneFate | undefined } | undefined;
  address: string;
  machine: MachineState;
  /** Requests from clients to this server, or from this client, of late. */
  rates: Rates;
  /** These are absent where they do not apply, and while it is down. */
  server: ServerGauges | undefined;
  replication: ReplicationView | undefined;
  sentinel: SentinelView | undefined;
  cluster: ClusterSummary | undefined;
  client: ClientState | undefined;
  /** It was taken because something happened, and not just because time passed. */
  isChange: boolean;
}

export interface MachineState {
  cpu: number;
  latencyMs: number;
  lossShare: number;
  bytesPerSecond: number | undefined;
  fsyncMs: number | undefined;
  clockShiftMs: number;
  memoryBytes: number | undefined;
}

export interface ServerGauges {
  /** Of its one thread, from 0 to 1. */
  busyShare: number;
  keyCount: number;
  memoryBytes: number;
  maxMemoryBytes: number;
  /** A child that it has forked is running. */
  isSaving: boolean;
}

export interface ClientState {
  kind: ClientKind;
  rate: number;
  onlyKey: string | undefined;
  /** A load that finds its master through sentinels. */
  asksSentinels: boolean;
  /** A lock worker's own belief. */
  holdsLock: boolean;
  /** A program's calls have neither failed nor been answered for over a second. */
  isUnanswered: boolean;
  /** By the server that requests went to. */
  flows: Record<string, Rates>;
  lastError: string | undefined;
}

export interface Readings {
  rates: Rates;
  busyShare: number;
  flows: Record<string, Rates>;
  lastError: string | undefined;
}

export function stateOf(
  member: Member,
  nowNs: number,
  readings: Readings,
  account: Account,
  before: MemberState | undefined,
): MemberState {
  const { names, shards, zones } = account;
  const { name, machine, down } = member;
  const node = member instanceof RedisNode ? member : undefined;
  const server = member.isUp && node?.server?.databases.length ? node.server : undefined;
  const status = down?.fate ?? (member.process?.isPaused ? 'paused' : 'up');
  const atMs = nsToMs(nowNs);
  const cluster = server && clusterSummary(server);
  const replication = server && inspectReplication(server);
  const master = replication?.master;
  const inShard = node && !node.isSentinel ? shards.memberOf(node) : undefined;
  return {
    atMs,
    name,
    engine: node?.server?.profile.name ?? node?.engine,
    role: node ? roleOf(node, inShard, replication, cluster, before) : 'client',
    origin: before?.origin ?? { role: node?.plan.role ?? 'client', replicaOf: node?.plan.replicaOf },
    follows: server ? (master ? names.ofAddress(master.host, master.port) : undefined) : before?.follows,
    shard: inShard?.shard.index,
    isDeposed: inShard?.isFalseMaster ?? false,
    status,
    statusSinceMs: before?.status === status ? before.statusSinceMs : atMs,
    hindrance: node && server && hindranceOf(node, nowNs),
    troubles: troublesOf(member, nowNs, account),
    dataFiles: node?.dataFiles.present ?? [],
    supervisor: member.supervisor?.policy.name,
    host: machine.name,
    zone: machine.zone === undefined ? undefined : { name: machine.zone, fate: zones.fateOf(machine.zone) },
    address: node ? `${node.ip}:${node.port}` : member.ip,
    machine: {
      cpu: machine.cpu,
      latencyMs: nsToMs(machine.extraLatencyNs),
      lossShare: machine.lossShare,
      bytesPerSecond: machine.bytesPerSecond === Infinity ? undefined : machine.bytesPerSecond,
      fsyncMs: machine.disk.syncNs === DEFAULT_SYNC_NS ? undefined : nsToMs(machine.disk.syncNs),
      clockShiftMs: nsToMs(machine.clockShiftNs),
      memoryBytes: machine.memoryBytes === Infinity ? undefined : machine.memoryBytes,
    },
    rates: readings.rates,
    server: server && {
      busyShare: readings.busyShare,
      keyCount: keyCountOf(server),
      memoryBytes: server.memory.usedBytes,
      maxMemoryBytes: server.config.values.maxmemory,
      isSaving: server.memory.resident.child !== undefined,
    },
    replication,
    sentinel: server && inspectSentinel(server),
    cluster,
    client: node ? undefined : clientStateOf(member as ClientMember, readings, account),
    isChange: false,
  };
}

function roleOf(
  { plan }: RedisNode,
  inShard: ShardMember | undefined,
  replication: ReplicationView | undefined,
  cluster: ClusterSummary | undefined,
  before: MemberState | undefined,
): Role {
  if (!replication) return before?.role ?? plan.role;
  if (replication.role === 'replica') return 'replica';
  if (cluster) return cluster.knownNodeCount === 1 && cluster.slots.length === 0 ? 'spare' : 'master';
  const isAlone = inShard?.shard.members.length === 1 && !inShard.isInUse;
  return isAlone ? 'spare' : 'master';
}

function clientStateOf(
  member: ClientMember,
  { flows, lastError, rates }: Readings,
  { outages }: Account,
): ClientState {
  const onlyKey = member instanceof LoadMember ? member.options.key : undefined;
  const holdsLock = member.kind === 'worker' && (member as WorkerMember).phase === 'holding';
  return {
    kind: member.kind,
    rate: member.kind === 'database' || member.kind === 'program' ? rates.ok + rates.failed : member.rate,
    onlyKey,
    asksSentinels: member instanceof LoadMember && member.asksSentinels,
    holdsLock,
    isUnanswered: rates.ok === 0 && outages.isFailing(member.name) && outages.isOnlyWaiting(member.name),
    flows:
      member instanceof ProxyMember
        ? Object.fromEntries([...member.relayedTo].map((server) => [server, rates]))
        : flows,
    lastError,
  };
}
