import type { Diagnosis, Explanation, Outlook, Reason, Trouble } from '../../../shared/diagnosis.ts';
import type { World } from '../../world/world.ts';
import { isAwake, type Reachability } from '../reachability.ts';
import type { ShardMember } from '../shards/shard.ts';
import type { Shards } from '../shards/shards.ts';
import { misdirectedClients, wrongAddressesAround } from './addresses.ts';
import { diskReasonsAround, diskReasonsOf } from './disks.ts';
import type { Zones } from '../zones.ts';
import type { Mismatches } from '../mismatches.ts';
import type { LastWarnings } from '../last-warnings.ts';
import type { Refusals } from '../refusals.ts';
import type { Silences } from '../silences.ts';
import { explainInCluster } from './in-cluster.ts';
import { withZones } from './in-zones.ts';
import { refusalsAround } from './obstacles.ts';
import { explainUnderSentinel } from './under-sentinel.ts';
import { withSupervisors } from './under-supervisor.ts';

export interface Evidence {
  readonly world: World;
  readonly shards: Shards;
  readonly reachability: Reachability;
  readonly zones: Zones;
  readonly silences: Silences;
  readonly mismatches: Mismatches;
  readonly refusals: Refusals;
  readonly lastWarnings: LastWarnings;
}

const WORST_FIRST: readonly Outlook[] = ['stuck', 'delayed', 'waiting'];

/**
 * Why each shard without a working master has no new one, the worst first. A shard is left out while its
 * failover is going well. `cutOff` names masters that count as cut off even if their peers reach them.
 */
export function diagnose(evidence: Evidence, cutOff: readonly string[] = []): Diagnosis[] {
  const { shards, reachability } = evidence;
  const diagnoses: Diagnosis[] = [];
  const troubleOf = (master: ShardMember): Trouble | undefined =>
    reachability.troubleOf(master) ?? (cutOff.includes(master.name) ? 'cutOff' : undefined);
  for (const master of shards.all.flatMap(({ masters }) => neededAmong(masters, troubleOf))) {
    const trouble = troubleOf(master);
    const isStarting = !master.server && !master.node.down;
    const explanation = trouble && master.isInUse && !isStarting && explain(master, trouble, evidence);
    if (explanation) diagnoses.push({ ...explanation, master: { name: master.name, trouble } });
  }
  const count = shards.slots.abandonedCount;
  if (count > 0) diagnoses.push({ outlook: 'stuck', reasons: [{ kind: 'unassignedSlots', count }] });
  if (diagnoses.length === 0) return misdirectedClients(evidence);
  return diagnoses.sort((a, b) => WORST_FIRST.indexOf(a.outlook) - WORST_FIRST.indexOf(b.outlook));
}

/** Each master in a cluster has slots of its own. Elsewhere, one of a shard's masters is enough: the newest that works. */
function neededAmong(
  masters: ShardMember[],
  troubleOf: (master: ShardMember) => Trouble | undefined,
): ShardMember[] {
  if (masters.length <= 1 || masters[0].cluster) return masters;
  return masters.every(troubleOf) ? [masters.reduce((a, b) => (b.promotedMs > a.promotedMs ? b : a))] : [];
}

function explain(master: ShardMember, trouble: Trouble, evidence: Evidence): Explanation | undefined {
  // A long command or a slow disk passes by itself, and matters only while someone is counting the silence.
  const refusals = trouble === 'busy' ? [] : refusalsAround(master, evidence);
  const explanation: Explanation | undefined =
    (trouble === 'busy' ? undefined : lackOfReplicas(master)) ??
    byProtocol(master, trouble, evidence) ??
    (refusals.length > 0 ? { outlook: 'delayed', reasons: [] } : undefined);
  if (!explanation) return undefined;
  const { name } = master;
  const cause: Reason[] =
    trouble === 'stranger'
      ? [{ kind: 'cameBackEmpty', master: name }]
      : trouble === 'demoted'
        ? [{ kind: 'demoted', master: name }]
        : [];
  if (trouble === 'down' && master.node.process?.wasOomKilled)
    cause.push({ kind: 'outOfMemory', master: name });
  const { outlook, reasons } = withSupervisors(withZones(explanation, master, evidence), master, evidence);
  const silence = outlook === 'stuck' ? undefined : evidence.silences.amongWatchers;
  return {
    outlook,
    reasons: [
      ...cause,
      ...refusals,
      ...wrongAddressesAround(master, evidence),
      ...diskReasonsOf(master.node),
      ...reasons,
      ...(silence ? [{ kind: 'silence' as const, ...silence }] : []),
      ...diskReasonsAround(master, evidence.world),
      ...mismatchesAround(master, evidence),
    ],
  };
}

/** Replicas of the same version are in the same trouble, so one speaks for them all. */
function mismatchesAround({ shard }: ShardMember, { mismatches }: Evidence): Reason[] {
  const mismatch = shard.members.map(({ node }) => mismatches.of(node)).find(Boolean);
  return mismatch ? [{ kind: 'mismatch', mismatch }] : [];
}

function lackOfReplicas(master: ShardMember): Explanation | undefined {
  // Sentinel can promote any server that it has known as a replica, but in a cluster only the master's own stand.
  const replicas = master.shard.members.filter(
    (each) => each !== master && !each.gone && (!master.cluster || each.follows === master),
  );
  if (replicas.some(({ node }) => isAwake(node))) return undefined;
  const reason: Reason =
    replicas.length === 0
      ? { kind: 'noReplica', master: master.name }
      : { kind: 'replicasDown', master: master.name, replicas: replicas.map(({ name }) => name) };
  return { outlook: 'stuck', reasons: [reason] };
}

function byProtocol(master: ShardMember, trouble: Trouble, evidence: Evidence): Explanation | undefined {
  const { mode } = evidence.world.scenario.topology;
  if (mode === 'cluster' && trouble === 'refusing')
    return { outlook: 'stuck', reasons: [{ kind: 'answersGossip', master: master.name }] };
  if (mode === 'cluster') return explainInCluster(master, trouble, evidence);
  if (evidence.shards.isUnderSentinel(master.shard)) return explainUnderSentinel(master, trouble, evidence);
  return trouble === 'busy'
    ? undefined
    : { outlook: 'stuck', reasons: [{ kind: 'unwatched', master: master.name }] };
}
