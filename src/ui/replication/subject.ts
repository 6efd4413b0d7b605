import { lazy } from 'react';
import type { Subject } from '../app/subject.ts';

export const REPLICATION: Subject = {
  views: [
    {
      id: 'replication',
      label: { en: 'Replication', zh: '复制' },
      Component: lazy(() => import('./replication.tsx')),
    },
  ],
  pages: [],
};
