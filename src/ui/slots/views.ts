import { lazy } from 'react';
import { HOT_KEY_LAB } from '../../lessons/hot-key.ts';
import { PRESETS } from '../../lessons/presets.ts';
import type { View } from '../app/view.ts';

export const SLOT_VIEWS: readonly View[] = [
  {
    id: 'slots',
    label: { en: 'Slots', zh: '槽' },
    modes: ['cluster'],
    scenario: () => PRESETS.cluster,
    Component: lazy(() => import('./slots.tsx')),
  },
  {
    id: 'hot-key',
    label: { en: 'Hot key', zh: '热点 key' },
    isFor: ({ load, app }) => Boolean(load?.length) || app !== undefined,
    scenario: () => HOT_KEY_LAB,
    Component: lazy(() => import('../hot-key/hot-key.tsx')),
    Actions: lazy(() => import('../hot-key/actions.tsx')),
    Caption: lazy(() => import('../hot-key/caption.tsx')),
    Size: lazy(() => import('../hot-key/size.tsx')),
  },
];
