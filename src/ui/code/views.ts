import { lazy } from 'react';
import { programLab } from '../app/lab-pages.ts';
import type { View } from '../app/view.ts';

export const CODE_VIEWS: readonly View[] = [
  {
    id: 'code',
    label: { en: 'Code', zh: '代码' },
    scenario: programLab,
    Component: lazy(() => import('./programs.tsx')),
  },
];
