import { lazy } from 'react';
import { cacheLabSource, cachePictureSource } from '../../lessons/caching.ts';
import type { View } from '../app/view.ts';

const OF_A_SHOP = { isFor: ({ app }) => app !== undefined, comparesVariants: true } satisfies Partial<View>;

export const CACHING_VIEWS: readonly View[] = [
  {
    ...OF_A_SHOP,
    id: 'stampede',
    label: { en: 'Stampede', zh: '缓存击穿' },
    scenario: () => cachePictureSource('stampede'),
    Component: lazy(() => import('./stampede/stampede.tsx')),
    Actions: lazy(() => import('./stampede/actions.tsx')),
    Caption: lazy(() => import('./stampede/caption.tsx')),
    Size: lazy(() => import('./stampede/size.tsx')),
  },
  {
    ...OF_A_SHOP,
    id: 'cache-code',
    label: { en: 'get(id)', zh: 'get(id)' },
    scenario: () => cachePictureSource('stampede'),
    Component: lazy(() => import('./own-get/own-get.tsx')),
    Actions: lazy(() => import('./own-get/actions.tsx')),
    Caption: lazy(() => import('./own-get/caption.tsx')),
    Size: lazy(() => import('./stampede/size.tsx')),
  },
  {
    ...OF_A_SHOP,
    id: 'penetration',
    label: { en: 'Penetration', zh: '缓存穿透' },
    scenario: () => cachePictureSource('penetration'),
    Component: lazy(() => import('./penetration/penetration.tsx')),
    Actions: lazy(() => import('./penetration/actions.tsx')),
    Caption: lazy(() => import('./penetration/caption.tsx')),
    Size: lazy(() => import('./penetration/size.tsx')),
  },
  {
    ...OF_A_SHOP,
    id: 'avalanche',
    label: { en: 'Avalanche', zh: '缓存雪崩' },
    scenario: () => cachePictureSource('avalanche'),
    Component: lazy(() => import('./avalanche/avalanche.tsx')),
    Actions: lazy(() => import('./avalanche/actions.tsx')),
    Caption: lazy(() => import('./avalanche/caption.tsx')),
    Size: lazy(() => import('./avalanche/size.tsx')),
  },
  {
    ...OF_A_SHOP,
    id: 'consistency',
    label: { en: 'Consistency', zh: '缓存一致性' },
    isFor: ({ app }) => app?.build !== undefined,
    scenario: () => cachePictureSource('consistency'),
    Component: lazy(() => import('./consistency/consistency.tsx')),
    Actions: lazy(() => import('./consistency/actions.tsx')),
  },
  {
    ...OF_A_SHOP,
    id: 'hit-ratio',
    label: { en: 'Hit ratio', zh: '命中率' },
    isFor: ({ app }) => app?.remedies?.alert !== undefined,
    scenario: () => cachePictureSource('hit-ratio'),
    Component: lazy(() => import('./hit-ratio/hit-ratio.tsx')),
    Actions: lazy(() => import('./hit-ratio/actions.tsx')),
  },
  {
    ...OF_A_SHOP,
    id: 'cache',
    label: { en: 'Cache', zh: '缓存' },
    scenario: () => cacheLabSource(undefined),
    Component: lazy(() => import('./cache.tsx')),
    Actions: lazy(() => import('./actions.tsx')),
    Caption: lazy(() => import('./caption.tsx')),
  },
];
