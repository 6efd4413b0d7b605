import { type RefObject, useLayoutEffect, useState } from 'react';
import { usePreferences } from '../state/preferences.ts';
import { useSystemTheme } from './use-system-theme.ts';

const SHARD_HUES = 8;

const TOKENS = [
  'surface',
  'sunken',
  'line',
  'line-strong',
  'ink',
  'muted',
  'fault',
  'suspicion',
  'suspicion-mark',
  'vote',
  'recovery',
] as const;

/** The theme's colours, resolved, for drawing on a canvas. */
export type Palette = Record<(typeof TOKENS)[number], string> & { shards: string[]; font: string };

/** A CSS colour for a shard. */
export function shardColour(hue: number): string {
  return `var(--shard-${hue % SHARD_HUES})`;
}

/** Follows the theme. Undefined until the element is in the page. */
export function usePalette(ref: RefObject<HTMLElement | null>): Palette | undefined {
  const [palette, setPalette] = useState<Palette>();
  const theme = usePreferences((preferences) => preferences.theme);
  const systemTheme = useSystemTheme();
  useLayoutEffect(() => {
    if (ref.current) setPalette(readPalette(ref.current));
  }, [ref, theme, systemTheme]);
  return palette;
}

function readPalette(element: HTMLElement): Palette {
  const resolve = (token: string): string => {
    element.style.color = `var(--${token})`;
    return getComputedStyle(element).color;
  };
  const colours = Object.fromEntries(TOKENS.map((token) => [token, resolve(token)]));
  const shards = Array.from({ length: SHARD_HUES }, (_, hue) => resolve(`shard-${hue}`));
  element.style.color = '';
  return { ...colours, shards, font: getComputedStyle(element).fontFamily } as Palette;
}

/** As `shardColour`, for a canvas, which cannot read CSS variables. */
export function canvasShardColour({ shards }: Palette, hue: number): string {
  return shards[hue % SHARD_HUES];
}
