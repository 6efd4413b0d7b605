import { lazy } from 'react';
import type { Scenario } from '../../lab/scenario/schema.ts';
import { EVICTION_LAB } from '../../lessons/eviction.ts';
import type { Subject } from '../app/subject.ts';

const limitsMemory = ({ topology }: Scenario): boolean =>
  [topology, ...Object.values(topology.nodes ?? {})].some(({ config }) => config?.maxmemory);

export const EVICTION: Subject = {
  views: [
    {
      id: 'eviction',
      label: { en: 'Eviction', zh: '淘汰' },
      isFor: limitsMemory,
      scenario: () => EVICTION_LAB,
      comparesVariants: true,
      Component: lazy(() => import('./eviction.tsx')),
    },
    {
      id: 'policies',
      label: { en: 'Policies side by side', zh: '策略对比' },
      isFor: limitsMemory,
      scenario: () => EVICTION_LAB,
      comparesVariants: true,
      Component: lazy(() => import('./policies.tsx')),
    },
  ],
  pages: [{ id: 'eviction', scenario: () => EVICTION_LAB, opensOn: { view: 'eviction' } }],
};
