import type { Run } from '../lab/run.ts';

/** Between looks at the real clock. */
const EVENTS_PER_SLICE = 500;
/** One turn of a user's code can take as long as thousands of the engine's events. */
const EVENTS_PER_SLICE_OF_CODE = 10;
const REAL_MS_BETWEEN_BREATHS = 20;

/** Runs towards that time until the real deadline, or until `shouldStop` after an interruption. */
export function advanceWithin(
  run: Run,
  untilNs: number,
  realDeadlineMs: number,
  shouldStop?: () => boolean,
): boolean {
  const { waitingLines } = run.world.code;
  while (!run.tryAdvanceTo(untilNs, waitingLines.size > 0 ? EVENTS_PER_SLICE_OF_CODE : EVENTS_PER_SLICE)) {
    if (run.scheduler.heldBy || shouldStop?.() || performance.now() > realDeadlineMs) return false;
  }
  return true;
}

/** Runs all the way or until `isDone`, letting the worker answer the page meanwhile. `onProgress` may throw to give up. */
export async function advancePolitely(
  run: Run,
  untilNs: number,
  onProgress: (share: number) => void,
  isDone?: () => boolean,
): Promise<void> {
  const fromNs = run.nowNs;
  const goalNs = (): number => (isDone?.() ? run.nowNs : untilNs);
  while (!advanceWithin(run, goalNs(), performance.now() + REAL_MS_BETWEEN_BREATHS, isDone)) {
    await (run.scheduler.heldBy ?? breathe());
    onProgress(untilNs === 0 ? run.warmUpShare : (run.nowNs - fromNs) / (untilNs - fromNs || 1));
  }
}

/** Lets queued messages in. Unlike a timer, this is neither clamped nor throttled in a hidden tab. */
function breathe(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => (port1.close(), resolve());
    port2.postMessage(undefined);
  });
}
