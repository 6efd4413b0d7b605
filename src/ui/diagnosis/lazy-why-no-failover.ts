import { lazy } from 'react';

export const WhyNoFailover = lazy(() => import('./why-no-failover.tsx'));
