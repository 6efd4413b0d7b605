import { lazy } from 'react';
import { CACHING_VIEWS } from '../cache/views.ts';
import { CODE_VIEWS } from '../code/views.ts';
import { EVICTION_VIEWS } from '../eviction/views.ts';
import { GOSSIP_VIEWS } from '../gossip/views.ts';
import { LOCK_VIEWS } from '../locks/views.ts';
import { REPLICATION_VIEWS } from '../replication/views.ts';
import { SLOT_VIEWS } from '../slots/views.ts';
import { FAILOVER_VIEWS } from '../stage/views.ts';
import type { View } from './view.ts';

/** In the order of their tabs. */
export const VIEWS: readonly View[] = [
  ...FAILOVER_VIEWS,
  ...CACHING_VIEWS,
  ...EVICTION_VIEWS,
  ...LOCK_VIEWS,
  ...GOSSIP_VIEWS,
  ...SLOT_VIEWS,
  ...REPLICATION_VIEWS,
  ...CODE_VIEWS,
  {
    id: 'keys',
    label: { en: 'Keys and disk', zh: 'key 与磁盘' },
    Component: lazy(() => import('../keys/keys.tsx')),
  },
  {
    id: 'messages',
    label: { en: 'Messages', zh: '消息' },
    Component: lazy(() => import('../messages/sequence.tsx')),
  },
];
