import { lazy } from 'react';
import type { Scenario } from '../../lab/scenario/schema.ts';
import { smallShelf } from '../app/lab-pages.ts';
import type { View } from '../app/view.ts';

/** A `maxmemory` of "0" counts too, as a CONFIG SET may raise it later. */
const setsMaxmemory = ({ topology }: Scenario): boolean =>
  [topology, ...Object.values(topology.nodes ?? {})].some(({ config }) => config?.maxmemory);

const Size = lazy(() => import('./size.tsx'));

export const EVICTION_VIEWS: readonly View[] = [
  {
    id: 'eviction',
    label: { en: 'Eviction', zh: '淘汰' },
    isFor: setsMaxmemory,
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
    isFor: setsMaxmemory,
    scenario: () => import('../../lessons/eviction.ts').then(({ EVICTION_LAB }) => EVICTION_LAB),
    Component: lazy(() => import('./policies.tsx')),
    Actions: lazy(() => import('./actions.tsx').then((all) => ({ default: all.PoliciesActions }))),
    Size,
    comparesVariants: true,
  },
];
