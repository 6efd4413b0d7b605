import type { SyncAnswer } from '../../lab/probes/sync.ts';
import { useLab, useProbe } from '../state/hooks.ts';

/** Null if there is no replica, and undefined until the first answer is in. */
export function useSync(): SyncAnswer | null | undefined {
  return useProbe('sync', { replica: useLab((state) => state.selected) })?.pair;
}
