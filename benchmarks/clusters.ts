import { median } from 'd3';
import { createLab, type Lab } from '../dist/index.js';
import { atLeast, atMost, type Case, rounded, secondsOf } from './case.ts';

const VIRTUAL_SECONDS = 30;
const SAMPLED_SHARDS = 25;

/** A heartbeat's header and shard id, and an entry for every tenth node. */
const heartbeatBytes = (nodeCount: number): number => 2304 + 104 * (nodeCount / 10);

/** Bus messages so far, from what a sample of the nodes say that they have sent. */
async function sentCount(lab: Lab, masters: number): Promise<number> {
  let count = 0;
  for (let index = 1; index <= SAMPLED_SHARDS; index++) {
    const shard = (index * masters) / SAMPLED_SHARDS;
    for (const node of [`m${shard}`, `r${shard}`]) {
      const info = (await lab.command(node, ['CLUSTER', 'INFO'])) as string;
      count += Number(/messages_sent:(\d+)/.exec(info)?.[1]);
    }
  }
  return (count * masters) / SAMPLED_SHARDS;
}

async function failOver(
  nodeCount: number,
): Promise<{ readySeconds: number; seconds: number; messages: number }> {
  const masters = nodeCount / 2;
  const starting = createLab({
    version: 1,
    topology: { mode: 'cluster', masters },
    steps: [{ at: 0, kill: 'm1' }],
  });
  const readySeconds = await secondsOf(() => starting);
  const lab = await starting;
  const before = await sentCount(lab, masters);
  const seconds = await secondsOf(() => lab.advance(VIRTUAL_SECONDS * 1000));
  const role = await lab.command('r1', ['ROLE']);
  if (!Array.isArray(role) || role[0] !== 'master') throw new Error('The failover did not happen');
  return { readySeconds, seconds, messages: (await sentCount(lab, masters)) - before };
}

export const thousand: Case = async () => {
  const large = await failOver(1000);
  const residentMb = process.resourceUsage().maxRSS / 1024;
  globalThis.gc?.();
  const small = [await failOver(100), await failOver(100), await failOver(100)];
  const timeGrowth = large.seconds / median(small.map(({ seconds }) => seconds));
  const countGrowth = large.messages / small[0].messages;
  // Messages grow in size as well as in number.
  const byteGrowth = (countGrowth * heartbeatBytes(1000)) / heartbeatBytes(100);
  return [
    atMost('1,000-node cluster, until ready', large.readySeconds, 15, ' s'),
    atLeast('1,000-node cluster, through a failover', VIRTUAL_SECONDS / large.seconds, 1.2, '× real time'),
    atMost('1,000-node cluster, peak resident memory', residentMb, 1024, ' MB'),
    { what: 'From 100 to 1,000 nodes, the number of bus messages', measured: `${rounded(countGrowth)}×` },
    atMost('From 100 to 1,000 nodes, time, against the growth of bus bytes', timeGrowth, byteGrowth, '×'),
  ];
};
