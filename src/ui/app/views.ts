import { type ComponentType, lazy } from 'react';
import type { Mode, Scenario } from '../../lab/scenario/schema.ts';
import { Stage } from '../stage/stage.tsx';
import type { Translated } from '../text/text.ts';

export interface View {
  id: string;
  label: Translated<string>;
  /** All of them, if absent. */
  modes?: readonly Mode[];
  /** For a view of something that not every scenario has. */
  isFor?: (scenario: Scenario) => boolean;
  /** It fills the box that it is given. All but the first are loaded on demand, with `lazy`. */
  Component: ComponentType;
}

const limitsMemory = ({ topology }: Scenario): boolean =>
  [topology, ...Object.values(topology.nodes ?? {})].some(({ config }) => config?.maxmemory);

export const VIEWS: readonly View[] = [
  { id: 'topology', label: { en: 'Topology', zh: '拓扑' }, Component: Stage },
  {
    id: 'cache',
    label: { en: 'Cache', zh: '缓存' },
    isFor: ({ app }) => app !== undefined,
    Component: lazy(() => import('../cache/cache.tsx')),
  },
  {
    id: 'eviction',
    label: { en: 'Eviction', zh: '淘汰' },
    isFor: limitsMemory,
    Component: lazy(() => import('../eviction/eviction.tsx')),
  },
  {
    id: 'policies',
    label: { en: 'Policies side by side', zh: '策略对比' },
    isFor: limitsMemory,
    Component: lazy(() => import('../eviction/policies.tsx')),
  },
  {
    id: 'locks',
    label: { en: 'Locks', zh: '锁' },
    isFor: ({ locks }) => locks !== undefined,
    Component: lazy(() => import('../locks/locks.tsx')),
  },
  {
    id: 'lock-table',
    label: { en: 'Lock against fault', zh: '锁与故障' },
    isFor: ({ locks }) => locks !== undefined,
    Component: lazy(() => import('../locks/table.tsx')),
  },
  {
    id: 'votes',
    label: { en: 'Votes', zh: '投票' },
    modes: ['sentinel', 'cluster'],
    Component: lazy(() => import('../votes/votes.tsx')),
  },
  {
    id: 'gossip',
    label: { en: 'Gossip', zh: 'Gossip' },
    modes: ['cluster'],
    Component: lazy(() => import('../gossip/gossip.tsx')),
  },
  {
    id: 'slots',
    label: { en: 'Slots', zh: '槽' },
    modes: ['cluster'],
    Component: lazy(() => import('../slots/slots.tsx')),
  },
  {
    id: 'replication',
    label: { en: 'Replication', zh: '复制' },
    Component: lazy(() => import('../replication/replication.tsx')),
  },
  {
    id: 'keys',
    label: { en: 'Keys and disk', zh: '键与磁盘' },
    Component: lazy(() => import('../keys/keys.tsx')),
  },
  {
    id: 'messages',
    label: { en: 'Messages', zh: '消息' },
    Component: lazy(() => import('../messages/sequence.tsx')),
  },
];
