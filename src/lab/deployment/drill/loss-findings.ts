import { mastersMonitoredBy, sentinelsIn } from '../../account/sentinels.ts';
import type { ShardMember } from '../../account/shards/shard.ts';
import type { World } from '../../world/world.ts';
import { CAUSE_TEXT } from './cause-text.ts';
import type { Finding } from './findings.ts';
import { titleOf } from './losses.ts';
import type { Loss } from './report.ts';

/** A master that was struck, and the replica that has taken its place, if one has. */
export interface Fate {
  master: ShardMember;
  successor: ShardMember | undefined;
}

/** Puts before the account's obstacles whatever was lost together and should not have been. */
export function placementFindings(
  loss: Loss,
  fates: readonly Fate[],
  obstacles: readonly Finding[],
  world: World,
): Finding[] {
  const { nodes } = loss;
  const stranded = fates.filter(({ successor }) => !successor).map(({ master }) => master);
  const volatile = stranded.filter(({ gone }) => gone?.how === 'stranger').flatMap(volatileFindings);
  if (volatile.length > 0) return [...volatile, ...obstacles.filter(({ kind }) => kind !== 'noReplica')];
  if (loss.kind === 'node') return [...obstacles];
  if (world.scenario.imported?.assumesOneMachine && nodes.length === world.nodes.size && nodes.length > 1)
    return [{ kind: 'oneMachine', nodes, text: CAUSE_TEXT.oneMachine }];
  const withReplicas = stranded.flatMap(({ name, shard }): Finding[] => {
    const replicas = shard.members.map((member) => member.name).filter((each) => each !== name);
    return replicas.length > 0 && replicas.every((replica) => nodes.includes(replica))
      ? [{ kind: 'colocated', nodes: [name, ...replicas], text: CAUSE_TEXT.withReplicas(name, replicas) }]
      : [];
  });
  if (withReplicas.length > 0) return withReplicas;
  const role = world.scenario.topology.mode === 'cluster' ? 'master' : 'sentinel';
  const voters = [...world.nodes.values()].filter(({ plan }) => plan.role === role).map(({ name }) => name);
  const lost = voters.filter((name) => nodes.includes(name));
  const isTooMany = lost.length > 1 && lost.length * 2 >= voters.length;
  const text = CAUSE_TEXT.withVoters(
    titleOf({ ...loss, kind: loss.kind === 'zone' ? 'zone' : 'host' }),
    lost.length,
    voters.length,
    `${role}s`,
  );
  return isTooMany ? [{ kind: 'colocated', nodes: lost, text }, ...obstacles] : [...obstacles];
}

/** Why acknowledged writes are gone. */
export function dataFindings(
  fates: readonly Fate[],
  { losesOldWrites }: { losesOldWrites: boolean },
  tookWritesCutOff: boolean,
): Finding[] {
  return fates.flatMap(({ master, successor }): Finding[] => {
    const { name, node } = master;
    const nodes = [name];
    if (tookWritesCutOff && successor)
      return [{ kind: 'splitBrain', nodes, text: CAUSE_TEXT.splitBrain(name) }];
    if (!successor && !node.isUp) return [];
    if (successor && losesOldWrites && !node.isUp)
      return [{ kind: 'staleReplica', nodes: [successor.name], text: CAUSE_TEXT.wasBehind(successor.name) }];
    const hasRestarted = !successor || losesOldWrites;
    const forgetful: Finding[] = node.server?.config.values.appendonly
      ? []
      : [{ kind: 'emptyRestart', nodes, text: CAUSE_TEXT.emptyRestart(name) }];
    const ofRestart = hasRestarted ? [...volatileFindings(master), ...forgetful] : [];
    return ofRestart.length > 0
      ? ofRestart
      : [{ kind: 'unsyncedWrites', nodes, text: CAUSE_TEXT.unsyncedWrites(name) }];
  });
}

function volatileFindings({ name, node }: ShardMember): Finding[] {
  const isVolatile = (node.plan.storage ?? 'disk') !== 'disk';
  return isVolatile ? [{ kind: 'volatileData', nodes: [name], text: CAUSE_TEXT.volatileData(name) }] : [];
}

/** Why an outage that did end was as long as it was. */
export function delayFindings(
  fates: readonly Fate[],
  obstacles: readonly Finding[],
  outageMs: number,
  world: World,
): Finding[] {
  const delays = obstacles.filter(({ kind }) => kind === 'tilt' || kind === 'demotedAtRestart');
  const ofMasters = fates.flatMap(({ master, successor }): Finding[] =>
    successor
      ? timerFindings(successor, outageMs, world)
      : [{ kind: 'slowRestart', nodes: [master.name], text: CAUSE_TEXT.slowRestart(master.name) }],
  );
  return [...delays, ...ofMasters];
}

function timerFindings({ name, cluster, server }: ShardMember, outageMs: number, world: World): Finding[] {
  if (cluster) {
    const text = CAUSE_TEXT.slowDetection(
      'cluster-node-timeout',
      server?.config.values['cluster-node-timeout'] ?? 0,
    );
    return [{ kind: 'slowDetection', nodes: [name], text }];
  }
  const sentinels = sentinelsIn(world);
  const options = sentinels.flatMap(mastersMonitoredBy).map((each) => each.options);
  const detectionMs = Math.max(...options.map((each) => each['down-after-milliseconds']));
  const retryMs = 2 * Math.min(...options.map((each) => each['failover-timeout']));
  const nodes = sentinels.map((node) => node.name);
  const detection: Finding = {
    kind: 'slowDetection',
    nodes,
    text: CAUSE_TEXT.slowDetection('down-after-milliseconds', detectionMs),
  };
  const hasRetried = outageMs > detectionMs + retryMs;
  return hasRetried
    ? [{ kind: 'slowRetry', nodes, text: CAUSE_TEXT.slowRetry(retryMs) }, detection]
    : [detection];
}
