import type { KeptValues } from './kept-values.ts';
import type { Records } from './records.ts';

const PREFIX = 'page/';

/** Keeps the values that belong to the whole page. Tabs tell each other of changes, so that each builds on the latest. */
export async function keepPageValues(kept: KeptValues, records: Records): Promise<void> {
  const channel = new BroadcastChannel('redscope.values');
  const stored = (await records.read(PREFIX)).map(([key, value]) => [key.slice(PREFIX.length), value]);
  kept.attach('page', Object.fromEntries(stored) as Record<string, unknown>, (name, value) => {
    records.write([[PREFIX + name, value]]);
    channel.postMessage({ [name]: value });
  });
  channel.onmessage = ({ data }: MessageEvent<object>) =>
    kept.store.setState(({ page }) => ({ page: { ...page, ...data } }));
}
