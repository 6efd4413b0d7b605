import { lazy } from 'react';
import { PRESETS } from '../../lessons/presets.ts';
import type { Subject } from '../app/subject.ts';

export const SLOTS: Subject = {
  views: [
    {
      id: 'slots',
      label: { en: 'Slots', zh: '槽' },
      modes: ['cluster'],
      scenario: () => PRESETS.cluster,
      Component: lazy(() => import('./slots.tsx')),
    },
  ],
  pages: [],
};
