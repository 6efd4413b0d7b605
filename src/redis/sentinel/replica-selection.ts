import type { Replica } from './instances.ts';
import type { Master } from './master.ts';
import type { RankingRule, ReplicaFilter } from './view.ts';

export interface Standing {
  replica: Replica;
  /** As it was ranked by, whatever it reports later. */
  priority: number;
  offset: number;
  droppedBy: ReplicaFilter | undefined;
  /** The rule that put the best replica ahead of this eligible one. */
  beatenBy: RankingRule | undefined;
}

/** Each is negative when `a` is the better. */
const RULES: readonly { name: RankingRule; compare(a: Replica, b: Replica): number }[] = [
  { name: 'priority', compare: (a, b) => a.priority - b.priority },
  { name: 'offset', compare: (a, b) => b.offset - a.offset },
  { name: 'run-id', compare: (a, b) => compareRunIds(a.runId, b.runId) },
];

/** Rule 7: a filter and then a sort, on what each last reported. The eligible come first, best first. */
export function rankReplicas(master: Master, nowMs: number): Standing[] {
  const standings = master.replicas.map((replica): Standing => ({
    replica,
    priority: replica.priority,
    offset: replica.offset,
    droppedBy: failedFilter(replica, nowMs),
    beatenBy: undefined,
  }));
  const eligible = standings
    .filter(({ droppedBy }) => !droppedBy)
    .sort((a, b) => decidingRule(a.replica, b.replica)?.compare(a.replica, b.replica) ?? 0);
  for (const standing of eligible)
    standing.beatenBy = decidingRule(eligible[0].replica, standing.replica)?.name;
  return [...eligible, ...standings.filter(({ droppedBy }) => droppedBy)];
}

export function bestOf(ranking: readonly Standing[]): Replica | undefined {
  return ranking.find(({ droppedBy }) => !droppedBy)?.replica;
}

/** The time that the master has been down is not held against its replicas. */
export function longestLinkDownMs(master: Master, nowMs: number): number {
  return 10 * master.options['down-after-milliseconds'] + (master.isDown ? nowMs - master.wentDownMs : 0);
}

function failedFilter(replica: Replica, nowMs: number): ReplicaFilter | undefined {
  const { link, master } = replica;
  const { periods } = replica.sentinel;
  const recentMs = 5 * periods['ping-period'];
  if (replica.isDown) return 'down';
  if (!link.isUp) return 'disconnected';
  if (nowMs - link.pingAnsweredWellMs > recentMs) return 'ping-stale';
  if (replica.priority === 0) return 'priority-zero';
  if (nowMs - replica.infoMs > (master.isDown ? recentMs : 3 * periods['info-period'])) return 'info-stale';
  return replica.linkDownMs > longestLinkDownMs(master, nowMs) ? 'link-down-too-long' : undefined;
}

function decidingRule(a: Replica, b: Replica): (typeof RULES)[number] | undefined {
  return RULES.find((rule) => rule.compare(a, b) !== 0);
}

/** An unknown id sorts after every hexadecimal one. */
function compareRunIds(a = '~', b = '~'): number {
  return a < b ? -1 : Number(a > b);
}
