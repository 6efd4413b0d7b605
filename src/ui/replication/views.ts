import { lazy } from 'react';
import { SYNC_LAB } from '../../lessons/sync.ts';
import type { View } from '../app/view.ts';

export const REPLICATION_VIEWS: readonly View[] = [
  {
    id: 'sync',
    label: { en: 'Sync', zh: '同步' },
    scenario: () => SYNC_LAB,
    Component: lazy(() => import('../sync/sync.tsx')),
    Actions: lazy(() => import('../sync/actions.tsx')),
    Caption: lazy(() => import('../sync/caption.tsx')),
    Size: lazy(() => import('../sync/size.tsx')),
  },
  {
    id: 'replication',
    label: { en: 'Replication', zh: '复制' },
    Component: lazy(() => import('./replication.tsx')),
  },
];
