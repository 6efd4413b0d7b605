import { lazy } from 'react';
import type { Subject } from '../app/subject.ts';

export const PLACEMENT: Subject = {
  views: [],
  pages: [{ id: 'ring', Component: lazy(() => import('./sharding.tsx')) }],
};
