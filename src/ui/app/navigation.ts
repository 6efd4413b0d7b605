import type { LabController } from '../state/controller.ts';
import type { KeptRun } from '../state/keeper.ts';
import type { Page } from './pages.ts';

const STORAGE_KEY = 'redscope.run';

/** Starts the page's lab or, after a reload, brings back the one that was running. */
export async function enter(page: Page, controller: LabController, query: URLSearchParams): Promise<void> {
  const stored = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? 'null') as {
    url: string;
    run: KeptRun;
  } | null;
  sessionStorage.removeItem(STORAGE_KEY);
  if (!page.scenario) return controller.session.pause();
  controller.store.setState({ view: 'topology', pane: 'log', ...page.opensOn });
  if (stored?.url === location.href) return controller.restore(stored.run);
  const show = { view: query.get('view') ?? undefined, at: query.get('at') ?? undefined };
  await controller.open(await page.scenario(), { show, isPaused: query.has('paused') });
}

export function keepAcrossReloads(controller: LabController): void {
  addEventListener('pagehide', () => {
    const { run } = controller.keeper;
    if (run) sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ url: location.href, run }));
  });
}
