import { lazy } from 'react';
import { PRESETS } from '../../lessons/presets.ts';
import { Stage } from './stage.tsx';
import type { Subject } from '../app/subject.ts';

export const FAILOVER: Subject = {
  views: [
    {
      id: 'topology',
      label: { en: 'Topology', zh: '拓扑' },
      Component: Stage,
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
  ],
  pages: [
    { id: 'sentinel', scenario: () => PRESETS.sentinel },
    { id: 'cluster', scenario: () => PRESETS.cluster },
    {
      id: 'votes',
      detailOf: (rest) => (rest.split('/')[0] === 'split' ? 'split' : ''),
      scenario: (detail) => (detail === 'split' ? PRESETS.splitVote : PRESETS.votes),
      opensOn: { view: 'ballots' },
    },
  ],
};
