import { lazy } from 'react';
import { PRESETS } from '../../lessons/presets.ts';
import type { Subject } from '../app/subject.ts';

export const LOCKS: Subject = {
  views: [
    {
      id: 'locks',
      label: { en: 'Locks', zh: '锁' },
      isFor: ({ locks }) => locks !== undefined,
      scenario: () => PRESETS.locks,
      Component: lazy(() => import('./locks.tsx')),
    },
    {
      id: 'lock-table',
      label: { en: 'Lock against fault', zh: '锁与故障' },
      isFor: ({ locks }) => locks !== undefined,
      scenario: () => PRESETS.locks,
      Component: lazy(() => import('./table.tsx')),
    },
  ],
  pages: [
    { id: 'locks', scenario: () => PRESETS.locks, opensOn: { view: 'locks' } },
    { id: 'redlock', scenario: () => PRESETS.redlock, opensOn: { view: 'locks' } },
  ],
};
