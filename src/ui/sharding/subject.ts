import { lazy } from 'react';
import type { Subject } from '../app/subject.ts';

export const PLACEMENT: Subject = {
  views: [],
  pages: [{ id: 'ring', Component: lazy(() => import('./ring-page.tsx')), opensOn: { view: 'sharding' } }],
};
