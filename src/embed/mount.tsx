import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { Widget } from '../ui/app/widget.tsx';
import { LabContext } from '../ui/state/hooks.ts';
import { PreferencesContext } from '../ui/state/preferences.ts';
import { type Settings, settingsFrom } from '../ui/widget/settings.ts';
import { WIDGET_TEXT, type WidgetText } from '../ui/widget/text.ts';
import { problemWith } from '../ui/widget/views.ts';
import type { RedscopeLabElement } from './element.ts';
import { WidgetLab } from './widget-lab.ts';
import type { FetchEngine } from './fetch-engine.ts';
import { eventsBetween } from './events-between.ts';
import { followHostPage } from './host-preferences.ts';
import { presetFor, sourceOf } from './scenario-source.ts';
import { fontsReady, styleSheet } from './styles.ts';

export interface Mounted {
  setOnScreen(isOnScreen: boolean): void;
  update(attribute: string): void;
  unmount(): void;
}

/**
 * Starts a lab inside the element. `moduleUrl` is where the element's own script came from, and
 * `onDrawn` is called once the lab, or the reason why there is none, is on the page.
 */
export function mount(
  element: RedscopeLabElement,
  moduleUrl: string,
  fetchEngine: FetchEngine,
  onDrawn: () => void,
): Mounted {
  const shadow = element.shadowRoot as ShadowRoot;
  const container = document.createElement('div');
  shadow.adoptedStyleSheets = [...new Set([...shadow.adoptedStyleSheets, styleSheet])];
  shadow.replaceChildren(container);

  const life = new AbortController();
  const root = createRoot(container);
  const preferences = followHostPage(element, life.signal);
  const labUrl = element.getAttribute('lab-url') ?? new URL('..', moduleUrl).href;
  const settings = (): Settings => settingsFrom((name) => element.getAttribute(name));
  const text = (): WidgetText => WIDGET_TEXT[preferences.getState().language];
  const lab = new WidgetLab(
    () => ({ source: sourceOf(element) ?? presetFor(settings().view), settings: settings(), text: text() }),
    fetchEngine,
    life.signal,
  );
  const { controller } = lab;
  /** Why the lab could not start. */
  let refusal: string | undefined;
  let hasNewView = false;

  const fire = (type: string, detail?: unknown): void => {
    if (!life.signal.aborted) element.dispatchEvent(new CustomEvent(type, { detail }));
  };
  const render = (): void =>
    root.render(
      <PreferencesContext value={preferences}>
        <LabContext value={controller}>
          <Widget settings={settings()} labUrl={labUrl} refusal={refusal} />
        </LabContext>
      </PreferencesContext>,
    );
  const refuse = ({ message }: Error): void => {
    if (life.signal.aborted) return;
    refusal = message;
    flushSync(render);
    onDrawn();
    fire('error', message);
  };
  const reportProblem = (): void => {
    const problem = problemWith(settings(), text());
    if (problem) fire('error', problem);
  };
  const needsLab = (): boolean => settings().view !== 'sharding' || sourceOf(element) !== undefined;
  const showView = (): void => {
    const { view } = settings();
    if (view) controller.store.setState({ view });
  };
  const start = async (): Promise<void> => {
    await fontsReady;
    life.signal.throwIfAborted();
    controller.store.setState({ view: settings().view ?? 'topology' });
    flushSync(render);
    await (needsLab() ? lab.start() : controller.drawn(Promise.resolve()));
    life.signal.throwIfAborted();
    // The view may have been changed while the scenario loaded.
    if (hasNewView) await controller.drawn(Promise.resolve(showView()));
    life.signal.throwIfAborted();
    onDrawn();
    element.lab = lab.pageLab();
    reportProblem();
    fire('ready');
  };

  start().catch(refuse);
  controller.store.subscribe(({ frame }, { frame: before }) => {
    if (frame && before && element.lab)
      for (const event of eventsBetween(before, frame)) fire('labevent', event);
  });
  return {
    update(attribute) {
      if (attribute === 'view') {
        hasNewView = true;
        showView();
        if (!lab.hasStarted && needsLab()) lab.start().catch(refuse);
      }
      render();
      // A view and its panel are often changed one after the other.
      if (element.lab && ['view', 'panel'].includes(attribute)) queueMicrotask(reportProblem);
    },
    setOnScreen: (isOnScreen) => controller.frames.setWatched(isOnScreen),
    unmount() {
      life.abort();
      // React may be in the middle of drawing the host page, which is when it removes elements.
      queueMicrotask(() => root.unmount());
      container.remove();
    },
  };
}
