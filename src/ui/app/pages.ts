import { lazy } from 'react';
import { PRESETS } from '../../lessons/presets.ts';
import { holdsImportedData } from '../deployment/imported-data.ts';
import { Home } from '../home/home.tsx';
import type { OpenOptions } from '../state/controller.ts';
import { LAB_PAGES } from './lab-pages.ts';
import type { Page } from './page.ts';

const WITH_DETAILS = { hasDetails: true };

export const HOME: Page = {
  id: '',
  Component: Home,
  scenario: () => PRESETS.sentinel,
  showsWhileOpening: true,
};

/** The lab that the home page shows. It is also what an address without a page opens when it asks for a lab. */
export const FIRST_LAB = 'sentinel';

const PAGES: readonly Page[] = [
  ...LAB_PAGES,
  { id: 'lessons', Component: lazy(() => import('../lessons/course-page.tsx')) },
  {
    id: 'lesson',
    detailOf: (rest) => rest.split('/')[0],
    scenario: async (id) => (await import('../../lessons/course.ts')).lessonSource(id),
  },
  { id: 'glossary', Component: lazy(() => import('../glossary/glossary-page.tsx')), showsWhileOpening: true },
  { id: 'help', Component: lazy(() => import('../manual/manual-page.tsx')), showsWhileOpening: true },
  { id: 'challenges', Component: lazy(() => import('../challenges/challenge-list.tsx')) },
  {
    id: 'challenge',
    detailOf: (rest) => rest.split('/')[0],
    scenario: async (id) => (await import('../../lessons/challenges.ts')).challengeSource(id),
  },
  { id: 'import', Component: lazy(() => import('../deployment/deployment.tsx')) },
  {
    id: 'rehearsal',
    scenario: async () => (await import('../deployment/state.ts')).runToOpen(),
    followsSource: true,
    isForeign: true,
    isPrivate: holdsImportedData,
    otherwise: '#/import',
    opensOn: WITH_DETAILS,
  },
  {
    id: 'run',
    detailOf: (rest) => rest,
    scenario: (data) => `#/run/${data}`,
    isForeign: true,
    opensOn: WITH_DETAILS,
  },
  { id: 'file', scenario: servedFile, followsSource: true, isForeign: true, opensOn: WITH_DETAILS },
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

function pageWith(id: string): Page | undefined {
  return PAGES.find((page) => page.id === id);
}

export function placeOf(url: URL): Place {
  const [, id, ...rest] = url.hash.split('/');
  const asksForLab = ['embed', 'view', 'at'].some((name) => url.searchParams.has(name));
  const page = pageWith(id) ?? (asksForLab ? (pageWith(FIRST_LAB) as Page) : HOME);
  const detail = page.detailOf?.(rest.join('/')) ?? '';
  const options = page.scenario && openingOptions(url);
  return { page, detail, address: JSON.stringify([new URL('./', url).pathname, page.id, detail, options]) };
}

export function openingOptions({ searchParams }: URL): OpenOptions {
  const [view, at] = ['view', 'at'].map((name) => searchParams.get(name) ?? undefined);
  return { show: { view, at }, isPaused: searchParams.has('paused') };
}
