import { lazy } from 'react';
import {
  CACHE_LAB_IDS,
  cacheLabSource,
  type CachePictureId,
  cachePictureSource,
} from '../../lessons/caching.ts';
import { GOSSIP_LAB } from '../../lessons/gossip.ts';
import { HOT_KEY_LAB } from '../../lessons/hot-key.ts';
import { LOCK_PRESETS } from '../../lessons/locks.ts';
import { PRESETS } from '../../lessons/presets.ts';
import { SYNC_LAB } from '../../lessons/sync.ts';
import type { Page } from './page.ts';

/** The labs of `#/cache` that open on the picture of their problem. */
const PICTURE_OF: Partial<Record<string, CachePictureId>> = {
  breakdown: 'stampede',
  penetration: 'penetration',
  avalanche: 'avalanche',
  'redis-dies': 'avalanche',
};

function cachePage(id: CachePictureId): Page {
  return { id, scenario: () => cachePictureSource(id), opensOn: { view: id } };
}

export async function smallShelf(): Promise<unknown> {
  const { shelfLab, SHELF_SIZES } = await import('../../lessons/shelf.ts');
  return shelfLab(SHELF_SIZES[0]);
}

export async function programLab(): Promise<unknown> {
  return (await import('../../lessons/programs.ts')).PROGRAM_LAB;
}

/** The address of each lab, with the scenario and the view that it opens on. */
export const LAB_PAGES: readonly Page[] = [
  { id: 'sentinel', scenario: () => PRESETS.sentinel },
  { id: 'cluster', scenario: () => PRESETS.cluster },
  {
    id: 'votes',
    detailOf: (rest) => (rest.split('/')[0] === 'split' ? 'split' : ''),
    scenario: (detail) => (detail === 'split' ? PRESETS.splitVote : PRESETS.votes),
    opensOn: { view: 'ballots' },
  },
  cachePage('stampede'),
  { ...cachePage('stampede'), id: 'cache-code', opensOn: { view: 'cache-code' } },
  cachePage('penetration'),
  cachePage('avalanche'),
  {
    id: 'cache',
    detailOf: (rest) => CACHE_LAB_IDS.find((id) => id === rest.split('/')[0]) ?? 'shop',
    scenario: cacheLabSource,
    opensOn: (detail) => ({ view: PICTURE_OF[detail] ?? 'cache' }),
  },
  { id: 'eviction', scenario: smallShelf, opensOn: { view: 'eviction' } },
  { id: 'locks', scenario: () => LOCK_PRESETS.locks, opensOn: { view: 'locks' } },
  { id: 'lock-code', scenario: () => LOCK_PRESETS.locks, opensOn: { view: 'lock-code' } },
  { id: 'redlock', scenario: () => LOCK_PRESETS.redlock, opensOn: { view: 'locks' } },
  { id: 'gossip', scenario: () => GOSSIP_LAB, opensOn: { view: 'gossip' } },
  { id: 'hot-key', scenario: () => HOT_KEY_LAB, opensOn: { view: 'hot-key' } },
  { id: 'sync', scenario: () => SYNC_LAB, opensOn: { view: 'sync' } },
  { id: 'ring', Component: lazy(() => import('../sharding/ring-page.tsx')), opensOn: { view: 'sharding' } },
  {
    id: 'playground',
    Component: lazy(() => import('../playground/playground.tsx')),
    scenario: () => PRESETS.playground,
    opensOn: { pane: 'console' },
  },
  { id: 'code', scenario: programLab, opensOn: { view: 'code' } },
  { id: 'growth', scenario: () => PRESETS.growth, opensOn: { pane: 'console' } },
];
