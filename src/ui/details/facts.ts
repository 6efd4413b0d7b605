import type { MemberState } from '../../lab/history/member-state.ts';
import {
  formatBytes,
  formatCount,
  formatDuration,
  formatFineShare,
  formatRate,
  formatShare,
} from '../common/format.ts';
import { lagOf } from '../state/lag.ts';
import { nameAt } from '../state/members.ts';
import type { DetailsText } from './text.ts';

export type Fact = [label: string, value: string];

type Part = string | false | undefined;

const MOST_RANGES = 4;

/** What is worth knowing of a member, leaving out whatever does not apply or is as usual. */
export function factsOf(
  member: MemberState,
  members: readonly MemberState[],
  names: Record<string, string>,
  text: DetailsText,
): Fact[] {
  const { server, replication, cluster, sentinel, client, machine, rates } = member;
  const facts: Fact[] = [];
  const add = (label: string, ...parts: Part[]): void => {
    if (parts.some(Boolean)) facts.push([label, parts.filter(Boolean).join(' · ')]);
  };

  add(text.address, member.address, member.host !== member.name && text.onHost(member.host));
  add(
    text.thread,
    server && text.busy(formatShare(server.busyShare)),
    machine.cpu !== 1 && text.cpu(machine.cpu),
  );
  add(
    text.requests,
    rates.ok > 0 && formatRate(rates.ok),
    rates.failed > 0 && text.failing(formatRate(rates.failed)),
    rates.latencyMs !== undefined && text.latency(formatDuration(rates.latencyMs)),
  );
  add(text.lastError, client?.lastError);
  if (server && replication) {
    const memory = formatBytes(server.memoryBytes);
    add(
      text.data,
      text.keys(server.keyCount),
      server.maxMemoryBytes > 0 ? text.memoryOf(memory, formatBytes(server.maxMemoryBytes)) : memory,
    );
    const lagBytes = lagOf(member, members);
    add(
      text.offset,
      formatCount(replication.offset),
      lagBytes !== undefined && (lagBytes > 0 ? text.behind(formatBytes(lagBytes)) : text.inSync),
    );
    if (member.role !== 'replica' || replication.replicas.length > 0)
      add(text.replicas, replication.replicas.map((each) => nameAt(names, each)).join(', ') || text.none);
  }
  if (cluster) {
    const ranges = cluster.slots.map(([first, last]) => (first === last ? first : `${first}–${last}`));
    add(text.slots, ranges.slice(0, MOST_RANGES).join(', ') + (ranges.length > MOST_RANGES ? ' …' : ''));
    add(
      text.epoch,
      String(cluster.currentEpoch),
      cluster.role === 'master' && text.configEpoch(cluster.configEpoch),
    );
  }
  for (const master of sentinel?.masters ?? []) {
    add(text.watches, nameAt(names, master), text.opinions[master.opinion]);
    add(text.quorum, text.quorumOf(master.quorum, master.knownSentinels, master.votesNeeded));
    add(text.downAfter, formatDuration(master.downAfterMs));
  }
  add(text.epoch, sentinel && String(sentinel.currentEpoch));
  add(
    text.network,
    machine.latencyMs > 0 && `+${formatDuration(machine.latencyMs)}`,
    machine.lossShare > 0 && text.packetLoss(formatFineShare(machine.lossShare)),
    machine.bytesPerSecond !== undefined && `${formatBytes(machine.bytesPerSecond)}/s`,
  );
  add(text.fsync, machine.fsyncMs !== undefined && formatDuration(machine.fsyncMs));
  add(
    text.clock,
    machine.clockShiftMs !== 0 &&
      `${machine.clockShiftMs > 0 ? '+' : ''}${formatDuration(machine.clockShiftMs)}`,
  );
  return facts;
}
