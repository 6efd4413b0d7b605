import { randomId } from '../../worker/random-id.ts';
import { setTabItem, readTabItem } from './tab-storage.ts';

const KEY = 'redscope.tab';

export interface Tab {
  /** This tab's id, and then those of the tabs that it took over from. */
  ids: string[];
  /** The page before this one never said that it was leaving: it crashed, or this tab is a copy of it. */
  wasCutShort: boolean;
}

/** A tab keeps its id through reloads. A duplicated tab gets a copy of sessionStorage, so it must take a new one. */
export function identifyTab(): Tab {
  const before = readTabItem<{ ids: string[]; hasLeft: boolean }>(KEY);
  const ids = before?.hasLeft ? before.ids : [randomId(), ...(before?.ids ?? [])];
  const note = (hasLeft: boolean): boolean => setTabItem(KEY, { ids, hasLeft });
  note(false);
  addEventListener('pageshow', () => note(false));
  addEventListener('pagehide', () => note(true));
  return { ids, wasCutShort: before?.hasLeft === false };
}
