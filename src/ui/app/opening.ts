import type { Place } from './pages.ts';
import type { Opening } from './page.ts';

/** What is on screen when that place's lab opens. */
export function openingOf({ page: { opensOn }, detail }: Place): Required<Opening> {
  const own = typeof opensOn === 'function' ? opensOn(detail) : opensOn;
  return { view: 'topology', pane: 'log', hasDetails: false, ...own };
}
