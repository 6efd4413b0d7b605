import { inSeconds } from '../../drill/cause-text.ts';
import { say } from '../../words.ts';
import type { Candidate, Case, Remedies } from '../candidate.ts';

/** The values to try, the mildest first. A ping goes once a second, so a shorter time would suspect healthy nodes. */
const TIMEOUTS_MS = [60_000, 30_000, 20_000, 15_000, 10_000, 8000, 5000, 3000, 2000, 1500];
const LAGS_SECONDS = [10, 5, 3, 2];
const MOST_TRIES = 5;

const HASTY = say(
  'A master that stalls for that long is replaced, although it would have come back.',
  '主节点只要卡顿这么久就会被替换，即使它本来能恢复。',
);

/** For an outage or a loss that is past its limit. */
export const TIMER_REMEDIES: Remedies = {
  slowDetection: (given) => timeoutsBelow(given.options.maxOutageMs).map((ms) => detectionIn(ms, given)),

  slowRetry: ({ options: { maxOutageMs = Infinity } }) =>
    timeoutsBelow(maxOutageMs / 2).map((ms) => ({
      title: say(
        `Lower failover-timeout to ${inSeconds(ms).en}.`,
        `把 failover-timeout 降到 ${inSeconds(ms).zh}。`,
      ),
      price: say(
        'Replicas that take longer than that to sync with a new master are then all repointed at once.',
        '如果从节点与新主节点同步超过这个时间，其余从节点会被同时切换过去。',
      ),
      apply: (draft) => draft.setWatch('failover-timeout', ms),
    })),

  slowRestart: ({ nodes }) =>
    nodes
      .filter(({ autoRestart }) => autoRestart)
      .map((node) => ({
        title: say(`Restart ${node.name} without a delay.`, `让 ${node.name} 立即重启，不再等待。`),
        price: say(
          'It then comes back before a replica takes over, so it needs its AOF.',
          '它会在从节点接管之前回来，因此必须开启 AOF。',
        ),
        apply: (draft) => void (draft.options(node).autoRestart = 0),
      })),

  splitBrain: (given) =>
    given.deployment.topology.mode === 'cluster'
      ? TIMEOUTS_MS.slice(-MOST_TRIES - 1).map((ms) => detectionIn(ms, given))
      : LAGS_SECONDS.filter((seconds) => seconds <= strictestLagOf(given)).map(fenceAfter),

  staleReplica: ({ deployment }) =>
    deployment.topology.mode === 'cluster'
      ? [
          {
            title: say(
              'Let a replica stand for election however old its data is.',
              '无论数据多旧，都允许从节点参加选举。',
            ),
            price: say(
              'A replica that is far behind may become the master.',
              '远远落后的从节点也可能成为主节点。',
            ),
            apply: (draft) => draft.set(draft.servers, 'cluster-replica-validity-factor', 0),
          },
        ]
      : [],
};

function timeoutsBelow(limitMs = Infinity): number[] {
  return TIMEOUTS_MS.filter((ms) => ms < limitMs).slice(0, MOST_TRIES);
}

function detectionIn(ms: number, { deployment }: Case): Candidate {
  const isCluster = deployment.topology.mode === 'cluster';
  const directive = isCluster ? 'cluster-node-timeout' : 'down-after-milliseconds';
  return {
    title: say(`Set ${directive} to ${inSeconds(ms).en}.`, `把 ${directive} 设为 ${inSeconds(ms).zh}。`),
    price: HASTY,
    apply: (draft) => (isCluster ? draft.set(draft.servers, directive, ms) : draft.setWatch(directive, ms)),
  };
}

function strictestLagOf({ deployment }: Case): number {
  return Math.min(
    ...deployment.servers.map((node) => Number(deployment.get(node, 'min-replicas-max-lag')) || Infinity),
  );
}

function fenceAfter(seconds: number): Candidate {
  return {
    title: say(
      `Have a master refuse writes once no replica has answered it for ${seconds} s.`,
      `让主节点在 ${seconds} 秒收不到任何从节点的回应后拒绝写入。`,
    ),
    price: say(
      'Writes also stop while all the replicas are down or behind.',
      '所有从节点都下线或落后时，写入同样会停止。',
    ),
    apply(draft) {
      draft.set(
        draft.servers.filter((node) => !Number(draft.get(node, 'min-replicas-to-write'))),
        'min-replicas-to-write',
        1,
      );
      draft.set(draft.servers, 'min-replicas-max-lag', seconds);
    },
  };
}
