import { countOf } from '../shared/counts.ts';
import { nsToMs } from '../sim/time.ts';
import type { Run } from '../lab/run.ts';

/** Between looks at the real clock. */
const EVENTS_PER_SLICE = 2000;
/** A run that ends sooner needs no progress. */
const QUIET_MS = 1000;
const REDRAW_MS = 100;

/** Writes over the line of progress, which only a terminal has. An empty text takes it away. */
export function showProgress(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
}

export function percentOf(share: number): string {
  return `${Math.floor(share * 100)}%`;
}

/** As `run.advanceTo`, and says how far it has got if that takes a while. */
export async function advanceWithProgress(run: Run, untilNs: number): Promise<void> {
  let drawAtMs = performance.now() + QUIET_MS;
  try {
    while (!run.tryAdvanceTo(untilNs, EVENTS_PER_SLICE)) {
      await run.scheduler.heldBy;
      if (performance.now() < drawAtMs) continue;
      drawAtMs = performance.now() + REDRAW_MS;
      showProgress(progressOf(run, untilNs));
    }
  } finally {
    showProgress('');
  }
}

function progressOf({ nowNs, world, warmUpShare }: Run, untilNs: number): string {
  if (nowNs < 0) return `Starting ${countOf(world.nodes.size, 'node')}: ${percentOf(warmUpShare)}`;
  const [played, whole] = [nowNs, untilNs].map((ns) => (nsToMs(ns) / 1000).toFixed(1));
  return `Played ${played} s of ${whole} s`;
}
