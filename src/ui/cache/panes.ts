import { useKept } from '../storage/use-kept.ts';

export const PANE_IDS = ['flow', 'charts', 'table', 'commands'] as const;
export type PaneId = (typeof PANE_IDS)[number];

/** Which way the Cache view looks at its runs. */
export function usePane(): [PaneId, (pane: PaneId) => void] {
  return useKept<PaneId>('cache.pane', 'flow');
}
