// `#extras` in Node and in the widget, which have all the code from the start.
export * as extras from './extras.ts';

export async function loadExtras(): Promise<void> {}
