import './theme/tokens.css';
import './theme/base.css';
import { lazy } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import type { PageLab } from '../lab/api.ts';
import { App } from './app/app.tsx';
import { Navigation } from './app/navigation.ts';
import { NavigationContext } from './app/use-navigation.ts';
import { openingOf } from './app/opening.ts';
import { HOME, placeOf } from './app/pages.ts';
import { listenForShortcuts } from './app/shortcuts.ts';
import { type Allowed, Consent } from './code/consent.ts';
import { LabController } from './state/controller.ts';
import { LabContext } from './state/hooks.ts';
import { pageLabOf } from './state/page-api.ts';
import { languageOf, type Preferences, PreferencesContext } from './state/preferences.ts';
import { localStore } from './storage/local-store.ts';
import { addFont, SANS } from './theme/fonts.ts';
import { LATER_FONTS } from './theme/later-fonts.ts';
import { settingsFrom } from './widget/settings.ts';

declare global {
  interface Window {
    /** Appears once the lab is ready. */
    redscope?: PageLab;
  }
}

const Framed = lazy(() => import('./app/framed.tsx'));
const query = new URLSearchParams(location.search);
const controller = new LabController(
  () => new Worker(new URL('../worker/page-worker.ts', import.meta.url), { type: 'module' }),
  // A widget keeps nothing, so in an iframe a click holds only until the reload.
  new Consent(query.has('embed') ? undefined : localStore<Allowed>('redscope.allowedCode', { prints: [] })),
);
// An iframe is a widget, which always opens as its author wrote it.
const navigation = query.has('embed') ? undefined : new Navigation(controller);
const preferences = localStore<Preferences>('redscope.preferences', {
  language: languageOf(navigator.language),
  theme: undefined,
});
const [textFont] = [SANS, ...LATER_FONTS].map((font) => addFont(font));
const rendered = Promise.allSettled([textFont.load()]).then(() =>
  flushSync(() =>
    createRoot(document.getElementById('root') as HTMLElement).render(
      <PreferencesContext value={preferences}>
        <LabContext value={controller}>
          <NavigationContext value={navigation}>
            {navigation ? <App /> : <Framed query={query} />}
          </NavigationContext>
        </LabContext>
      </PreferencesContext>,
    ),
  ),
);

async function openInFrame(): Promise<void> {
  const place = placeOf(new URL(location.href));
  const { page, detail } = place;
  controller.store.setState(openingOf(place));
  if (!page.scenario) return;
  if (!page.isForeign) controller.consent.vouchFor(() => page.scenario?.(detail));
  const { openFigure } = await import('./widget/open-figure.ts');
  await openFigure(
    controller,
    await page.scenario(detail),
    settingsFrom((name) => query.get(name)),
  );
}

/** A program that loads a scenario or chooses a view wants the full lab, and not the home page's corner of it. */
function readyFor(navigation: Navigation): (method: string) => Promise<unknown> {
  return (method) =>
    ['load', 'show'].includes(method) ? navigation.leaveHome({ hasDetails: true }) : navigation.opened;
}

async function showPage(): Promise<void> {
  // The home page has something to read, so its lab does not compete with it for a slow connection.
  if (navigation?.store.getState().place.page === HOME && !window.redscope) await rendered;
  await Promise.all([navigation?.follow() ?? openInFrame(), rendered]).finally(
    () => (window.redscope ??= pageLabOf(controller, navigation && readyFor(navigation))),
  );
  if (import.meta.env.PROD && navigation)
    void navigator.serviceWorker?.register('service-worker.js').catch(() => {});
}

addEventListener('hashchange', () => controller.attempt(showPage()));
listenForShortcuts(document);
controller.attempt(showPage());
