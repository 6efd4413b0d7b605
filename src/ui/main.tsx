import './theme/tokens.css';
import './theme/base.css';
import { lazy } from 'react';
import { createRoot } from 'react-dom/client';
import { createStore } from 'zustand';
import { persist } from 'zustand/middleware';
import type { PageLab } from '../lab/api.ts';
import { App } from './app/app.tsx';
import { enter } from './app/navigation.ts';
import { pageAt } from './app/pages.ts';
import { RunKeeper } from './app/run-keeper.ts';
import { pressShortcut } from './app/shortcuts.ts';
import { LabController } from './state/controller.ts';
import { LabContext } from './state/hooks.ts';
import { pageLabOf } from './state/page-api.ts';
import { languageOf, type Preferences, PreferencesContext } from './state/preferences.ts';
import { addFonts } from './theme/fonts.ts';

declare global {
  interface Window {
    /** Appears once the lab is ready. */
    redscope?: PageLab;
  }
}

const Framed = lazy(() => import('./app/framed.tsx'));
const controller = new LabController(
  () => new Worker(new URL('../worker/worker.ts', import.meta.url), { type: 'module' }),
);
const query = new URLSearchParams(location.search);
// Iframes in one tab would share their storage.
const keeper = query.has('embed') ? undefined : new RunKeeper(controller);
if (keeper) controller.navigate = (address) => (location.hash = `#/${address}`);
const fontsReady = addFonts((url) => `url(${url})`);
const root = createRoot(document.getElementById('root') as HTMLElement);
const preferences = createStore<Preferences>()(
  persist((): Preferences => ({ language: languageOf(navigator.language), theme: undefined }), {
    name: 'redscope.preferences',
  }),
);

async function showPage(): Promise<void> {
  const page = pageAt(location.hash);
  const entering = enter(page, controller, query, keeper);
  await Promise.all([
    entering,
    fontsReady.then(() =>
      root.render(
        <PreferencesContext value={preferences}>
          <LabContext value={controller}>
            {query.has('embed') ? <Framed query={query} /> : <App page={page} />}
          </LabContext>
        </PreferencesContext>,
      ),
    ),
  ]).finally(() => (window.redscope ??= pageLabOf(controller)));
  if (import.meta.env.PROD && !query.has('embed'))
    void navigator.serviceWorker?.register('service-worker.js').catch(() => {});
}

addEventListener('hashchange', () => controller.attempt(showPage()));
addEventListener('keydown', (event) => pressShortcut(document, event));
controller.attempt(showPage());
