import { lazy } from 'react';
import { smallShelf } from '../app/lab-pages.ts';
import type { View } from '../app/view.ts';
import { limitsMemory } from './limits-memory.ts';

const Size = lazy(() => import('./size.tsx'));

export const EVICTION_VIEWS: readonly View[] = [
  {
    id: 'eviction',
    label: { en: 'Eviction', zh: '淘汰' },
    isFor: limitsMemory,
    scenario: smallShelf,
    Component: lazy(() => import('./eviction.tsx')),
    Actions: lazy(() => import('./actions.tsx').then((all) => ({ default: all.ShelfActions }))),
    Caption: lazy(() => import('./caption.tsx')),
    Size,
    comparesVariants: true,
  },
  {
    id: 'policies',
    label: { en: 'Policies side by side', zh: '策略对比' },
    isFor: limitsMemory,
    scenario: () => import('../../lessons/eviction.ts').then(({ EVICTION_LAB }) => EVICTION_LAB),
    Component: lazy(() => import('./policies.tsx')),
    Actions: lazy(() => import('./actions.tsx').then((all) => ({ default: all.PoliciesActions }))),
    Size,
    comparesVariants: true,
  },
];
