import { shardColour } from '../theme/palette.ts';

/** Without the pink, which would pass for the red of an overlap. */
const WORKER_HUES = [0, 1, 4, 3, 5, 6, 7];

/** Whatever else was put in the lock is grey. */
export function workerColour(owner: string): string {
  const number = /^w(\d+)$/.exec(owner)?.[1];
  return number
    ? shardColour(WORKER_HUES.at((Number(number) - 1) % WORKER_HUES.length) ?? 0)
    : 'var(--muted)';
}
