import { lazy } from 'react';
import { GOSSIP_LAB } from '../../lessons/gossip.ts';
import { PRESETS } from '../../lessons/presets.ts';
import type { View } from '../app/view.ts';

export const GOSSIP_VIEWS: readonly View[] = [
  {
    id: 'gossip',
    label: { en: 'Gossip', zh: 'Gossip' },
    modes: ['cluster'],
    scenario: () => GOSSIP_LAB,
    Component: lazy(() => import('./gossip.tsx')),
    Actions: lazy(() => import('./gossip-actions.tsx')),
    Caption: lazy(() => import('./gossip-caption.tsx')),
    Size: lazy(() => import('./cluster-size.tsx')),
  },
  {
    id: 'opinions',
    label: { en: 'Opinions', zh: '节点看法' },
    modes: ['cluster'],
    scenario: () => PRESETS.cluster,
    Component: lazy(() => import('./opinions.tsx')),
  },
];
