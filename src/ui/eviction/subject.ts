import { lazy } from 'react';
import type { Scenario } from '../../lab/scenario/schema.ts';
import type { Subject } from '../app/subject.ts';

const limitsMemory = ({ topology }: Scenario): boolean =>
  [topology, ...Object.values(topology.nodes ?? {})].some(({ config }) => config?.maxmemory);

const smallShelf = (): Promise<unknown> =>
  import('../../lessons/shelf.ts').then(({ shelfLab, SHELF_SIZES }) => shelfLab(SHELF_SIZES[0]));
const Size = lazy(() => import('./size.tsx'));

export const EVICTION: Subject = {
  views: [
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
  ],
  pages: [{ id: 'eviction', scenario: smallShelf, opensOn: { view: 'eviction' } }],
};
