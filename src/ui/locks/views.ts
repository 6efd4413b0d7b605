import { lazy } from 'react';
import { LOCK_PRESETS } from '../../lessons/locks.ts';
import type { View } from '../app/view.ts';

const OF_LOCKS = {
  isFor: ({ locks }) => locks !== undefined,
  scenario: () => LOCK_PRESETS.locks,
} satisfies Partial<View>;
const Actions = lazy(() => import('./actions.tsx'));
const Caption = lazy(() => import('./caption.tsx'));

export const LOCK_VIEWS: readonly View[] = [
  {
    ...OF_LOCKS,
    id: 'locks',
    label: { en: 'Locks', zh: '锁' },
    Component: lazy(() => import('./locks.tsx')),
    Actions,
    Caption,
    Size: lazy(() => import('./size.tsx')),
  },
  {
    ...OF_LOCKS,
    id: 'lock-program',
    label: { en: 'Program', zh: '程序' },
    Component: lazy(() => import('./program-view.tsx')),
    Caption,
  },
  {
    ...OF_LOCKS,
    id: 'lock-code',
    label: { en: 'Your lock', zh: '你的锁' },
    Component: lazy(() => import('./own-lock.tsx')),
    Actions,
    Caption: lazy(() => import('./own-lock-caption.tsx')),
  },
  {
    ...OF_LOCKS,
    id: 'lock-table',
    label: { en: 'Lock against fault', zh: '锁与故障' },
    Component: lazy(() => import('./table.tsx')),
  },
];
