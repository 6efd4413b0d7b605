import { type ComponentType, lazy } from 'react';
import { CACHE_LAB_IDS, cacheLabSource } from '../../lessons/caching.ts';
import { lessonSource } from '../../lessons/course.ts';
import { EVICTION_LAB } from '../../lessons/eviction.ts';
import { PRESETS } from '../../lessons/presets.ts';
import { holdsImportedData } from '../deployment/imported-data.ts';
import type { OpenOptions } from '../state/controller.ts';
import type { LabState } from '../state/lab-state.ts';
import type { Translated } from '../text/text.ts';
import { Workbench } from './workbench.tsx';

/** What stands at `#/ID`. */
export interface Page {
  id: string;
  /** A page without one is not in the top bar. */
  label?: Translated<string>;
  Component: ComponentType;
  /** For a page with several labs: which one the rest of the address, `#/ID/REST`, names. */
  detailOf?: (rest: string) => string;
  /** The lab that it opens on, if it shows one. Undefined when that cannot be had just now. */
  scenario?: (detail: string) => unknown;
  /** Its scenario can change under the same address, and a kept run holds only until it does. */
  followsSource?: boolean;
  /** Whether a run of that scenario must stay out of storage. */
  isPrivate?: (scenario: unknown) => boolean;
  /** Where to go when there is neither a scenario nor a kept run. */
  otherwise?: string;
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
    detailOf: (rest) => CACHE_LAB_IDS.find((id) => id === rest.split('/')[0]) ?? 'shop',
    scenario: cacheLabSource,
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
  { id: 'lesson', Component: Workbench, detailOf: (rest) => rest.split('/')[0], scenario: lessonSource },
  {
    id: 'import',
    label: { en: 'Import', zh: '导入' },
    Component: lazy(() => import('../deployment/deployment.tsx')),
  },
  {
    id: 'rehearsal',
    Component: Workbench,
    scenario: async () => (await import('../deployment/store.ts')).runToOpen(),
    followsSource: true,
    isPrivate: holdsImportedData,
    otherwise: '#/import',
  },
  { id: 'run', Component: Workbench, detailOf: (rest) => rest, scenario: (data) => `#/run/${data}` },
  { id: 'file', Component: Workbench, scenario: servedFile, followsSource: true },
];

/** What `redscope open SCENARIO` serves. Undefined if that command has been stopped. */
async function servedFile(): Promise<string | undefined> {
  const response = await fetch('scenario.json').catch(() => undefined);
  if (response?.ok === false) throw new Error(await response.text());
  return response?.text();
}

/** A page, and which of its labs. */
export interface Place {
  page: Page;
  detail: string;
  /** The same for all URLs that open the same lab in the same way. Work is kept under it. */
  address: string;
}

export function placeOf(url: URL): Place {
  const [, id, ...rest] = url.hash.split('/');
  const page = PAGES.find((each) => each.id === id) ?? PAGES[0];
  const detail = page.detailOf?.(rest.join('/')) ?? '';
  const options = page.scenario && openingOptions(url);
  return { page, detail, address: JSON.stringify([new URL('./', url).pathname, page.id, detail, options]) };
}

export function openingOptions({ searchParams }: URL): OpenOptions {
  const [view, at] = ['view', 'at'].map((name) => searchParams.get(name) ?? undefined);
  return { show: { view, at }, isPaused: searchParams.has('paused') };
}
