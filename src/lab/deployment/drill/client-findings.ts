import { clusterSummary } from '../../../redis/cluster/inspect.ts';
import { inspectReplication } from '../../../redis/replication/inspect.ts';
import type { Account } from '../../account/account.ts';
import { obstacleBetween } from '../../account/diagnosis/obstacles.ts';
import type { ShardMember } from '../../account/shards/shard.ts';
import type { Member } from '../../world/member.ts';
import type { Failure } from './application.ts';
import { CAUSE_TEXT } from './cause-text.ts';
import { type Finding, findingsIn } from './findings.ts';
import type { Observer } from './observer.ts';

/** The errors of a client that has no connection, or has one to a server that is no longer the master. */
const LOST_ITS_WAY = /^(READONLY|[A-Z]?[a-z]|$)/;

/** Why the clients that are in trouble are. With `isExplained`, a bare error would add nothing, and is left out. */
export function clientFindings({ application, account, run }: Observer, isExplained: boolean): Finding[] {
  return application.troubled.flatMap((client): Finding[] => {
    const failure = application.lastFailureOf(client) ?? { error: '', address: undefined };
    const refused = refusalsOf(client, failure, account);
    if (refused.length > 0 || isExplained) return refused;
    const fault = run.transcript.programFaults.get(client.name);
    const nodes = [client.name];
    if (fault)
      return [
        {
          kind: 'programStopped',
          nodes,
          text: CAUSE_TEXT.programStopped(client.name, fault.text.split('\n')[0]),
        },
      ];
    const { error } = failure;
    return LOST_ITS_WAY.test(error) && account.diagnose().every(({ client: stuck }) => stuck)
      ? [{ kind: 'clientStuck', nodes, text: CAUSE_TEXT.clientStuck(client.name, error) }]
      : [
          {
            kind: error.startsWith('OOM') ? 'outOfMemory' : 'writesFail',
            nodes,
            text: CAUSE_TEXT.writesFail(client.name, error),
          },
        ];
  });
}

/** Among masters that the application reaches, those that refuse all keys because some slot has no master. */
export function coverageFindings(masters: readonly ShardMember[]): Finding[] {
  const refusing = masters.filter(({ server }) => {
    const downReason = server && clusterSummary(server)?.downReason;
    return downReason === 'uncovered' || downReason === 'ownerFailed';
  });
  const nodes = refusing.map(({ name }) => name);
  return nodes.length > 0 ? [{ kind: 'fullCoverage', nodes, text: CAUSE_TEXT.fullCoverage }] : [];
}

/** What in the settings of the servers, or of the client, keeps that client from writing. */
function refusalsOf(client: Member, { error, address }: Failure, account: Account): Finding[] {
  const { world, shards, refusals } = account;
  if (error.startsWith('NOREPLICAS'))
    return shards.servingMasters.flatMap(({ name, server }): Finding[] => {
      const { count = 0, needed = 0 } = (server && inspectReplication(server)?.goodReplicas) ?? {};
      return count < needed
        ? [{ kind: 'minReplicas', nodes: [name], text: CAUSE_TEXT.minReplicas(name, needed, count) }]
        : [];
    });
  const dialled = address && world.nodeAt(address);
  const obstacles = dialled?.isUp
    ? [obstacleBetween(client, dialled, address && { address }, account)]
    : shards.servingMasters.map(({ node }) => obstacleBetween(client, node, undefined, account));
  const reasons = [
    ...refusals.all.filter(({ asker }) => asker === client.name),
    ...obstacles.filter((each) => each !== undefined),
  ];
  return findingsIn(reasons, world);
}
