import { lazy } from 'react';
import { PRESETS } from '../../lessons/presets.ts';
import type { View } from '../app/view.ts';

export const FAILOVER_VIEWS: readonly View[] = [
  {
    id: 'topology',
    label: { en: 'Topology', zh: '拓扑' },
    Size: lazy(() => import('./stage-size.tsx')),
  },
  {
    id: 'ballots',
    label: { en: 'Ballots', zh: '选票' },
    modes: ['sentinel'],
    scenario: () => PRESETS.votes,
    Component: lazy(() => import('../votes/ballots.tsx')),
    Actions: lazy(() => import('../votes/ballot-actions.tsx')),
    Caption: lazy(() => import('../votes/ballot-caption.tsx')),
    Size: lazy(() => import('../votes/ballot-size.tsx')),
  },
  {
    id: 'votes',
    label: { en: 'Votes', zh: '投票' },
    modes: ['sentinel', 'cluster'],
    Component: lazy(() => import('../votes/votes.tsx')),
  },
];
