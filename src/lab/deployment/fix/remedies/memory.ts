import { parseMemory } from '../../../../redis/config/kinds.ts';
import type { RosterEntry } from '../../../scenario/roster.ts';
import { say } from '../../words.ts';
import { type Candidate, forNodes, type Remedies } from '../candidate.ts';
import type { Draft } from '../draft.ts';

/** An empty server uses about a megabyte, so nobody means a limit of a few digits in bytes. */
const LACKS_ITS_UNIT = /^[1-9]\d{0,4}$/;

/**
 * For a master that refuses writes at its `maxmemory`. A higher limit is not offered: a drill writes for
 * seconds, so it would pass with a limit that the real data outgrows a day later.
 */
export const MEMORY_REMEDIES: Remedies = {
  outOfMemory: ({ deployment }) => [...inMegabytes(deployment), ...evicting(deployment)],
};

function limitOf(deployment: Draft, node: RosterEntry): string {
  return String(deployment.get(node, 'maxmemory') ?? 0);
}

function inMegabytes(deployment: Draft): Candidate[] {
  const servers = deployment.servers.filter((node) => LACKS_ITS_UNIT.test(limitOf(deployment, node)));
  return forNodes(servers, (names) => ({
    title: say(
      `Give the maxmemory of ${names.en} a unit. Without one, the number is in bytes.`,
      `给 ${names.zh} 的 maxmemory 加上单位。没有单位时，这个数字表示字节。`,
    ),
    price: say(
      'This takes it that you meant megabytes, and the hosts need that much memory.',
      '这里假定你想写的是兆字节，主机也得有这么多内存。',
    ),
    apply(draft) {
      for (const limit of new Set(servers.map((node) => limitOf(deployment, node))))
        draft.set(
          servers.filter((node) => limitOf(deployment, node) === limit),
          'maxmemory',
          `${limit}mb`,
        );
    },
  }));
}

function evicting(deployment: Draft): Candidate[] {
  const servers = deployment.servers.filter((node) => parseMemory(limitOf(deployment, node)));
  return forNodes(servers, (names) => ({
    title: say(
      `Have ${names.en} evict the least recently used keys at maxmemory.`,
      `让 ${names.zh} 在达到 maxmemory 时淘汰最久未使用的 key。`,
    ),
    price: say(
      'Redis then deletes keys to make room, so this is only for a cache. Data that must be kept needs more memory.',
      'Redis 会删除 key 来腾出空间，所以这只适用于缓存。必须保留的数据需要的是更多内存。',
    ),
    apply: (draft) => draft.set(servers, 'maxmemory-policy', 'allkeys-lru'),
  }));
}
