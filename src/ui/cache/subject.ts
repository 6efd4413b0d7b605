import { lazy } from 'react';
import { CACHE_LAB_IDS, cacheLabSource } from '../../lessons/caching.ts';
import type { Subject } from '../app/subject.ts';

export const CACHING: Subject = {
  views: [
    {
      id: 'cache',
      label: { en: 'Cache', zh: '缓存' },
      isFor: ({ app }) => app !== undefined,
      scenario: () => cacheLabSource(undefined),
      Actions: lazy(() => import('./shop-actions.tsx')),
      comparesVariants: true,
      Component: lazy(() => import('./cache.tsx')),
    },
  ],
  pages: [
    {
      id: 'cache',
      detailOf: (rest) => CACHE_LAB_IDS.find((id) => id === rest.split('/')[0]) ?? 'shop',
      scenario: cacheLabSource,
      opensOn: { view: 'cache' },
    },
  ],
};
