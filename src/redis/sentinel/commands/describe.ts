import type { Bytes } from '../../../sim/bytes.ts';
import { MapReply } from '../../protocol/reply.ts';
import { DataNode, type Instance, Peer, Replica } from '../instances.ts';
import { Master } from '../master.ts';

/** Those that are false do not apply, and are left out. */
type Fields = Record<string, Bytes | number | false>;

/** One entry of SENTINEL MASTERS, REPLICAS or SENTINELS. */
export function describe(instance: Instance): MapReply {
  const groups = [commonFields(instance)];
  if (instance instanceof DataNode) groups.push(dataNodeFields(instance));
  if (instance instanceof Master) groups.push(masterFields(instance));
  if (instance instanceof Replica) groups.push(replicaFields(instance));
  if (instance instanceof Peer) groups.push(peerFields(instance));
  const items: Bytes[] = [];
  for (const fields of groups)
    for (const name in fields) if (fields[name] !== false) items.push(name, String(fields[name]));
  return new MapReply(items);
}

export function infoAgeMs(node: DataNode): number {
  return node.info === undefined ? 0 : node.sentinel.nowMs - node.infoMs;
}

function flagsOf(instance: Instance): Bytes {
  const { master } = instance;
  const { failover } = master;
  const isMaster = instance === master;
  const replica = instance instanceof Replica ? instance : undefined;
  const flags: Record<string, boolean | undefined> = {
    s_down: instance.isDown,
    o_down: isMaster && master.isAgreedDown,
    master: isMaster,
    slave: replica !== undefined,
    sentinel: instance instanceof Peer,
    disconnected: !instance.link.isUp,
    master_down: instance instanceof Peer && instance.opinion === 'down',
    failover_in_progress: isMaster && failover.isRunning,
    promoted: instance === failover.chosen,
    reconf_sent: replica?.repointing === 'sent',
    reconf_inprog: replica?.repointing === 'syncing',
    reconf_done: replica?.isRepointed,
    force_failover: isMaster && failover.isForced,
    coordinated_failover: isMaster && failover.isCoordinated,
    script_kill_sent: instance.wasScriptKillSent,
    master_reboot: isMaster && master.rebootedMs !== undefined,
  };
  return Object.keys(flags)
    .filter((name) => flags[name])
    .join(',');
}

function commonFields(instance: Instance): Fields {
  const { link, master, sentinel } = instance;
  const { nowMs } = sentinel;
  return {
    name: instance.name,
    ip: sentinel.addresses.hostOf(instance.address),
    port: instance.address.port,
    runid: instance.runId ?? '',
    flags: flagsOf(instance),
    'link-pending-commands': link.pendingCount,
    'link-refcount': link.userCount,
    'failover-state': instance === master && master.failover.isRunning && master.failover.redisStateName,
    'last-ping-sent': nowMs - (link.owedSinceMs ?? nowMs),
    'last-ok-ping-reply': nowMs - link.pingAnsweredWellMs,
    'last-ping-reply': nowMs - link.pingAnsweredMs,
    's-down-time': instance.isDown && nowMs - instance.wentDownMs,
    'o-down-time': instance === master && master.isAgreedDown && nowMs - master.agreedDownMs,
    'down-after-milliseconds': master.options['down-after-milliseconds'],
  };
}

function dataNodeFields(node: DataNode): Fields {
  return {
    'info-refresh': infoAgeMs(node),
    'role-reported': node.reportedRole,
    'role-reported-time': node.sentinel.nowMs - node.reportedRoleSinceMs,
  };
}

function masterFields(master: Master): Fields {
  return {
    'config-epoch': master.configEpoch,
    'num-slaves': master.replicas.length,
    'num-other-sentinels': master.peers.length,
    quorum: master.quorum,
    'failover-timeout': master.options['failover-timeout'],
    'parallel-syncs': master.options['parallel-syncs'],
  };
}

function replicaFields(replica: Replica): Fields {
  return {
    'master-link-down-time': replica.linkDownMs,
    'master-link-status': replica.isLinkUp ? 'ok' : 'err',
    'master-host': replica.follows?.host ?? '?',
    'master-port': replica.follows?.port ?? 0,
    'slave-priority': replica.priority,
    'slave-repl-offset': replica.offset,
    'replica-announced': Number(replica.isAnnounced),
  };
}

function peerFields(peer: Peer): Fields {
  return {
    'last-hello-message': peer.sentinel.nowMs - peer.helloHeardMs,
    'voted-leader': peer.vote.leaderId ?? '?',
    'voted-leader-epoch': peer.vote.epoch,
  };
}
