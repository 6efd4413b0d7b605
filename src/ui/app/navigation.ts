import type { LabController } from '../state/controller.ts';
import type { Page } from './pages.ts';
import type { RunKeeper } from './run-keeper.ts';

/** Starts the page's lab or, after a reload, brings back the one that was running. */
export async function enter(
  page: Page,
  controller: LabController,
  query: URLSearchParams,
  keeper: RunKeeper | undefined,
): Promise<void> {
  const stored = keeper?.take();
  if (!page.scenario) return controller.session.pause();
  controller.store.setState({ view: 'topology', pane: 'log', ...page.opensOn });
  if (stored) {
    // Kept from time 0 at once, so that a replay which crashes the tab loses no action and is not tried again.
    keeper?.keep();
    await controller.restore(stored.run);
    return controller.store.setState({ rescue: stored.hasLeft ? undefined : 'restored' });
  }
  const show = { view: query.get('view') ?? undefined, at: query.get('at') ?? undefined };
  await controller.open(await page.scenario(), { show, isPaused: query.has('paused') });
  keeper?.keep();
}
