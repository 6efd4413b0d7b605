import { loadNameOf } from '../../../scenario/roster.ts';
import { say } from '../../words.ts';
import type { Candidate, Case, Remedies } from '../candidate.ts';

const SOCKET_TIMEOUT_MS = 5000;

/** For an application that does not recover although the servers have. */
export const CLIENT_REMEDIES: Remedies = {
  clientStuck: (given) => [...following(given), ...patient(given)],
  programStopped: patient,
};

function following({
  deployment,
  finding: {
    nodes: [name],
  },
}: Case): Candidate[] {
  const index = deployment.scenario.load?.map(loadNameOf).indexOf(name) ?? -1;
  if (index < 0) return [];
  return [
    {
      title: say(
        `Have ${name} ask where the master is, and ask again after an error.`,
        `让 ${name} 询问主节点在哪里，出错后再重新询问。`,
      ),
      price: say(
        'It needs a client library that knows Sentinel or Cluster.',
        '需要支持哨兵或集群的客户端库。',
      ),
      apply({ scenario: { load = [] } }) {
        delete load[index].node;
        delete load[index].refresh;
      },
    },
  ];
}

function patient({
  deployment,
  finding: {
    nodes: [name],
  },
}: Case): Candidate[] {
  const index =
    deployment.scenario.programs?.findIndex((each) => each.name === name || each.copies?.includes(name)) ??
    -1;
  if (index < 0) return [];
  const isCluster = deployment.topology.mode === 'cluster';
  const patience = { maxRetriesPerRequest: null, socketTimeout: SOCKET_TIMEOUT_MS };
  return [
    {
      title: say(
        `Have ${name} drop a silent connection, and keep each command until it is answered.`,
        `让 ${name} 断开没有回应的连接，并保留每条命令直到得到答复。`,
      ),
      price: say(
        'Its calls wait through an outage, and a command that is sent again may be applied twice.',
        '中断期间它的调用会一直等待，而重发的命令可能被执行两次。',
      ),
      apply({ scenario: { programs = [] } }) {
        const { commandTimeout: _, ...options } = programs[index].options ?? {};
        programs[index].options = isCluster
          ? { ...options, maxRedirections: 1000, redisOptions: patience }
          : { ...options, ...patience };
      },
    },
  ];
}
