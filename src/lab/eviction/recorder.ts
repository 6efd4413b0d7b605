import type { History } from '../history/history.ts';
import type { Run } from '../run.ts';
import { ScanPeriods } from './scan-periods.ts';
import { ScanReads } from './scans.ts';
import { Stories } from './stories.ts';
import { EvictionWatch } from './watch.ts';

const MOST_WATCHED = 12;
const OBSERVATION_MS = 200;

/** Watches the first few servers that have a `maxmemory`. */
export class EvictionRecorder {
  readonly watches = new Map<string, EvictionWatch>();
  readonly stories: Stories;
  readonly scans: ScanPeriods;
  private observedMs = -Infinity;

  constructor(run: Run, history: History) {
    const { world, scheduler, acting, acted } = run;
    const { watches } = this;
    const scanReads = new ScanReads(world);
    this.scans = new ScanPeriods(run, history.moments, watches);
    this.stories = new Stories(run, history, watches, () => this.scans.isOnShow);
    world.serverCreated.on((node, server) => {
      if (node.isSentinel) return;
      const onLimit = (limit: number): void => {
        if (limit > 0 && watches.size < MOST_WATCHED && !watches.has(node.name))
          watches.set(node.name, new EvictionWatch(node.name, scheduler, scanReads, this.stories));
        watches.get(node.name)?.attach(node, server);
      };
      server.hooks.started.on(() => server.config.watch('maxmemory', onLimit));
    });
    // What the user does shows at once, even while time stands still.
    world.operator.answered.on(({ node }) => watches.get(node)?.observe());
    world.simulation.exited.on(({ name }) => watches.get(name)?.observe());
    acting.on((step) => watches.size > 0 && this.stories.onAction(step));
    acted.on((step) => {
      this.scans.onAction(step);
      if (!('run' in step)) this.observeAll();
    });
  }

  sample(atMs: number): void {
    if (atMs - this.observedMs < OBSERVATION_MS) return;
    this.observedMs = atMs;
    this.observeAll();
    this.scans.check();
  }

  private observeAll(): void {
    for (const watch of this.watches.values()) this.stories.onObserved(watch, watch.observe());
  }
}
