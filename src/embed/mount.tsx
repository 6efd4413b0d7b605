import { createRoot } from 'react-dom/client';
import { createStore } from 'zustand';
import { lessonSource } from '../lessons/course.ts';
import { PRESETS } from '../lessons/presets.ts';
import { VIEWS } from '../ui/app/views.ts';
import { DEFAULT_CONTROLS, Widget } from '../ui/app/widget.tsx';
import { LabController } from '../ui/state/controller.ts';
import { LabContext } from '../ui/state/hooks.ts';
import { pageLabOf } from '../ui/state/page-api.ts';
import { PreferencesContext } from '../ui/state/preferences.ts';
import type { RedscopeLabElement } from './embed.ts';
import { eventsBetween } from './events-between.ts';
import { preferencesOf, watchHostPage } from './host-preferences.ts';
import { startWorker } from './start-worker.ts';
import { fontsReady, styleSheet } from './styles.ts';

export interface Mounted {
  setOnScreen(isOnScreen: boolean): void;
  update(attribute: string): void;
  unmount(): void;
}

/** Starts a lab inside the element. `moduleUrl` is where the element's own script came from. */
export function mount(element: RedscopeLabElement, moduleUrl: string): Mounted {
  const shadow = element.shadowRoot as ShadowRoot;
  const container = document.createElement('div');
  const root = createRoot(container);
  const controller = new LabController(startWorker);
  const preferences = createStore(() => preferencesOf(element));
  const labUrl = element.getAttribute('lab-url') ?? new URL('..', moduleUrl).href;
  const fire = (type: string, detail?: unknown): boolean =>
    element.dispatchEvent(new CustomEvent(type, { detail }));

  const update = (attribute: string): void => {
    const view = element.getAttribute('view');
    if (attribute === 'view' && view) controller.store.setState({ view });
    preferences.setState(preferencesOf(element));
    root.render(
      <PreferencesContext value={preferences}>
        <LabContext value={controller}>
          <Widget controls={element.getAttribute('controls') ?? DEFAULT_CONTROLS} labUrl={labUrl} />
        </LabContext>
      </PreferencesContext>,
    );
  };
  const start = async (): Promise<void> => {
    await fontsReady;
    const show = {
      at: element.getAttribute('at') ?? undefined,
      view: element.getAttribute('view') ?? undefined,
    };
    await controller.open(await scenarioOf(element), { show, isPaused: element.hasAttribute('paused') });
    element.lab = pageLabOf(controller);
    fire('ready');
  };

  shadow.adoptedStyleSheets = [shadow.adoptedStyleSheets[0], styleSheet];
  shadow.replaceChildren(container);
  update('view');
  controller.attempt(
    start().catch((error: Error) => {
      if (container.isConnected) fire('error', error.message);
      throw error;
    }),
  );
  controller.store.subscribe(({ frame }, { frame: before }) => {
    if (frame && before && element.lab)
      for (const event of eventsBetween(before, frame)) fire('labevent', event);
  });
  const stopWatching = watchHostPage(() => preferences.setState(preferencesOf(element)));
  return {
    update,
    setOnScreen: (isOnScreen) => controller.frames.setWatched(isOnScreen),
    unmount() {
      stopWatching();
      controller.close();
      // React may be in the middle of drawing the host page, which is when it removes elements.
      queueMicrotask(() => root.unmount());
      container.remove();
    },
  };
}

async function scenarioOf(element: RedscopeLabElement): Promise<unknown> {
  const lesson = element.getAttribute('lesson');
  if (lesson !== null) return lessonSource(lesson);
  const script = element.querySelector('script')?.textContent;
  const indent = /^[ \t]*(?=\S)/m.exec(script ?? '')?.[0] ?? '';
  const written = script?.replace(new RegExp(`^${indent}`, 'gm'), '');
  const view = element.getAttribute('view');
  const given = element.scenario ?? element.getAttribute('scenario') ?? written;
  return given ?? VIEWS.find(({ id }) => id === view)?.scenario?.() ?? PRESETS.sentinel;
}
