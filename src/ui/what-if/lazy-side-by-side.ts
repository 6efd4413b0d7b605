import { lazy } from 'react';

/** Fetched when a run first has a variant beside it. */
export const SideBySide = lazy(() => import('./side-by-side.tsx'));
