import { lazy } from 'react';
import { PRESETS } from '../../lessons/presets.ts';
import { Stage } from './stage.tsx';
import type { Subject } from '../app/subject.ts';

export const FAILOVER: Subject = {
  views: [
    { id: 'topology', label: { en: 'Topology', zh: '拓扑' }, Component: Stage },
    {
      id: 'votes',
      label: { en: 'Votes', zh: '投票' },
      modes: ['sentinel', 'cluster'],
      Component: lazy(() => import('../votes/votes.tsx')),
    },
  ],
  pages: [
    { id: 'sentinel', scenario: () => PRESETS.sentinel },
    { id: 'cluster', scenario: () => PRESETS.cluster },
  ],
};
