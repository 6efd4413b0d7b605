import { lazy } from 'react';
import { PRESETS } from '../../lessons/presets.ts';
import type { Subject } from '../app/subject.ts';

export const GOSSIP: Subject = {
  views: [
    {
      id: 'gossip',
      label: { en: 'Gossip', zh: 'Gossip' },
      modes: ['cluster'],
      scenario: () => PRESETS.cluster,
      Component: lazy(() => import('./gossip.tsx')),
    },
  ],
  pages: [],
};
