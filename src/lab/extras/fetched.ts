// `#extras` in a page.

/** There once `loadExtras` has resolved. */
export let extras: typeof import('./extras.ts');

export async function loadExtras(): Promise<void> {
  extras = await import('./extras.ts');
}
