import { type ComponentType, lazy } from 'react';
import { cacheLabSource } from '../../lessons/caching.ts';
import { lessonSource } from '../../lessons/course.ts';
import { EVICTION_LAB } from '../../lessons/eviction.ts';
import { PRESETS } from '../../lessons/presets.ts';
import type { LabState } from '../state/lab-state.ts';
import type { Translated } from '../text/text.ts';
import { Workbench } from './workbench.tsx';

/** What stands at `#/ID`. */
export interface Page {
  id: string;
  /** A page without one is not in the top bar. */
  label?: Translated<string>;
  Component: ComponentType;
  /** The lab that it opens on, if it shows one. */
  scenario?: () => unknown;
  opensOn?: Partial<Pick<LabState, 'view' | 'pane'>>;
}

export const PAGES: readonly Page[] = [
  {
    id: 'sentinel',
    label: { en: 'Sentinel', zh: '哨兵' },
    Component: Workbench,
    scenario: () => PRESETS.sentinel,
  },
  {
    id: 'cluster',
    label: { en: 'Cluster', zh: '集群' },
    Component: Workbench,
    scenario: () => PRESETS.cluster,
  },
  {
    id: 'ring',
    label: { en: 'Ring vs slots', zh: '哈希环与槽' },
    Component: lazy(() => import('../sharding/sharding.tsx')),
  },
  {
    id: 'cache',
    label: { en: 'Cache', zh: '缓存' },
    Component: Workbench,
    scenario: () => cacheLabSource(location.hash.split('/')[2]),
    opensOn: { view: 'cache' },
  },
  {
    id: 'eviction',
    label: { en: 'Eviction', zh: '内存淘汰' },
    Component: Workbench,
    scenario: () => EVICTION_LAB,
    opensOn: { view: 'eviction' },
  },
  {
    id: 'locks',
    label: { en: 'Locks', zh: '分布式锁' },
    Component: Workbench,
    scenario: () => PRESETS.locks,
    opensOn: { view: 'locks' },
  },
  { id: 'redlock', Component: Workbench, scenario: () => PRESETS.redlock, opensOn: { view: 'locks' } },
  {
    id: 'playground',
    label: { en: 'Playground', zh: '练习场' },
    Component: lazy(() => import('../playground/playground.tsx')),
    scenario: () => PRESETS.playground,
    opensOn: { pane: 'console' },
  },
  { id: 'growth', Component: Workbench, scenario: () => PRESETS.growth, opensOn: { pane: 'console' } },
  {
    id: 'lessons',
    label: { en: 'Lessons', zh: '课程' },
    Component: lazy(() => import('../lessons/course-page.tsx')),
  },
  { id: 'lesson', Component: Workbench, scenario: () => lessonSource(location.hash.split('/')[2] ?? '') },
  {
    id: 'import',
    label: { en: 'Import', zh: '导入' },
    Component: lazy(() => import('../deployment/deployment.tsx')),
  },
  {
    id: 'rehearsal',
    Component: Workbench,
    scenario: async () => (await import('../deployment/store.ts')).runToOpen(),
  },
  { id: 'run', Component: Workbench, scenario: () => location.hash },
  // `redscope open SCENARIO` serves the file here.
  { id: 'file', Component: Workbench, scenario: async () => (await fetch('scenario.json')).text() },
];

export function pageAt(hash: string): Page {
  return PAGES.find(({ id }) => hash.split('/')[1] === id) ?? PAGES[0];
}
