import { lazy } from 'react';
import { PRESETS } from '../../lessons/presets.ts';
import type { Subject } from '../app/subject.ts';

export const PLAYGROUND: Subject = {
  views: [],
  pages: [
    {
      id: 'playground',
      Component: lazy(() => import('./playground.tsx')),
      scenario: () => PRESETS.playground,
      opensOn: { pane: 'console' },
    },
  ],
};
