import type { ReactElement } from 'react';
import { overlay } from '../../../shared/overlay.ts';
import { SizeSlider } from '../../picture/size-slider.tsx';
import { useRerun } from '../../picture/use-rerun.ts';
import { useFrame } from '../../state/hooks.ts';
import { defineText, useText } from '../../text/text.ts';

const TEXT = defineText({ en: { keys: 'keys' }, zh: { keys: '个 key' } });

/** At every size the shop gets six times as many requests as its database can answer. */
const SHOPS = [
  { items: 12, rate: 120, database: { cores: 1, connections: 1, query: 50, queue: 36 } },
  { items: 50, rate: 300, database: { cores: 1, connections: 1, query: 20, queue: 140 } },
  { items: 300, rate: 1500, database: { cores: 2, connections: 2, query: 8, queue: 700 } },
  { items: 2000, rate: 6000, database: { cores: 8, connections: 8, query: 8, queue: 2800 } },
];
const KEY_COUNTS = SHOPS.map(({ items }) => items);
/** The rate limit is three quarters of what the database can answer. */
const REQUESTS_PER_ALLOWED_QUERY = 8;

/** Another scenario has proportions of its own, so only the picture's own lab can be resized. */
export default function AvalancheSize(): ReactElement | undefined {
  const text = useText(TEXT);
  const rerun = useRerun();
  const { title, app, variants } = useFrame((frame) => frame.scenario);
  if (title !== 'Cache avalanche') return undefined;
  const resize = (wanted: number): Promise<void> => {
    const { items, rate, database } = SHOPS[KEY_COUNTS.indexOf(wanted)];
    const limited = { app: { remedies: { rateLimit: { rate: rate / REQUESTS_PER_ALLOWED_QUERY } } } };
    return rerun({
      app: { items, database, traffic: { visitors: { rate } } },
      variants: variants?.map((variant) =>
        variant.name === 'rateLimit' ? overlay(variant, limited) : variant,
      ),
    });
  };
  return <SizeSlider label={text.keys} stops={KEY_COUNTS} value={app?.items ?? 0} onChange={resize} />;
}
