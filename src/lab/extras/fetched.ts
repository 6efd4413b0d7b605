// `#extras` in a page.
import { refuse } from '../scenario/problems.ts';

const UNREACHABLE = 'the part of the lab that this needs could not be fetched; reload once you are online';

/** There once `loadExtras` has resolved. */
export let extras: typeof import('./extras.ts');

export async function loadExtras(): Promise<void> {
  extras = await import('./extras.ts').catch(() => refuse(UNREACHABLE));
}
