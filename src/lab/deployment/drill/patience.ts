import { mastersMonitoredBy } from '../../account/sentinels.ts';
import type { World } from '../../world/world.ts';

/** How long to watch after a loss, by the deployment's own timers. */
export interface Patience {
  /** By then every timer that could turn the loss into an outage has run out. */
  noticeMs: number;
  /** By then a failover whose first election failed has had its second. */
  giveUpMs: number;
}

const SLACK_MS = 3000;
const RECOVERY_MS = 20_000;
const LONGEST_MS = 3_600_000;

export function patienceOf({ nodes }: World): Patience {
  let [noticeMs, retryMs] = [0, 0];
  for (const node of nodes.values()) {
    const { server, supervisor } = node;
    if (!server) continue;
    const { values } = server.config;
    const nodeTimeoutMs = values['cluster-enabled'] ? values['cluster-node-timeout'] : 0;
    const lagMs = values['min-replicas-to-write'] > 0 ? values['min-replicas-max-lag'] * 1000 : 0;
    noticeMs = Math.max(noticeMs, supervisor?.waitMs ?? 0, lagMs, 1.5 * nodeTimeoutMs);
    retryMs = Math.max(retryMs, 4 * nodeTimeoutMs);
    for (const { options } of mastersMonitoredBy(node)) {
      noticeMs = Math.max(noticeMs, options['down-after-milliseconds']);
      retryMs = Math.max(retryMs, 2 * options['failover-timeout']);
    }
  }
  return {
    noticeMs: Math.min(LONGEST_MS, noticeMs + SLACK_MS),
    giveUpMs: Math.min(LONGEST_MS, noticeMs + retryMs + RECOVERY_MS),
  };
}
