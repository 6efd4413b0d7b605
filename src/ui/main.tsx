import './theme/fonts.css';
import './theme/tokens.css';
import './theme/base.css';
import { createRoot } from 'react-dom/client';
import { createStore } from 'zustand';
import { persist } from 'zustand/middleware';
import { App } from './app/app.tsx';
import { pageAt } from './app/pages.ts';
import { pressShortcut } from './app/shortcuts.ts';
import { LabController } from './state/controller.ts';
import { LabContext } from './state/hooks.ts';
import { type PageLab, pageLabOf } from './state/page-api.ts';
import { languageOf, type Preferences, PreferencesContext } from './state/preferences.ts';

declare global {
  interface Window {
    /** Appears once the lab is ready. */
    redscope?: PageLab;
  }
}

const controller = new LabController();
const root = createRoot(document.getElementById('root') as HTMLElement);
const preferences = createStore<Preferences>()(
  persist((): Preferences => ({ language: languageOf(navigator.language), theme: undefined }), {
    name: 'redscope.preferences',
  }),
);

async function showPage(): Promise<void> {
  const page = pageAt(location.hash);
  root.render(
    <PreferencesContext value={preferences}>
      <LabContext value={controller}>
        <App page={page} />
      </LabContext>
    </PreferencesContext>,
  );
  if (!page.scenario) return controller.session.pause();
  await controller.load(await page.scenario());
  controller.store.setState({ view: 'topology', pane: 'log', ...page.opensOn });
  await controller.drawn(controller.session.play());
  window.redscope ??= pageLabOf(controller);
}

addEventListener('hashchange', () => controller.attempt(showPage()));
addEventListener('keydown', (event) => pressShortcut(document, event));
controller.attempt(showPage());
