import type { Box, Layout, Point } from '../stage/layout.ts';
import { cardOf, isWithin } from './strokes.ts';

const REACH_PX = 6;
const TAB = { width: 116, height: 34 };

/** Where a dragged card is: on another card, or on the tab that this card then shows for sharing its host. */
export interface Drop {
  target: string;
  isOnHostTab: boolean;
}

/** Beneath the card or, at the foot of the stage, above it. */
export function hostTabOf(layout: Layout, name: string): Box | undefined {
  const card = cardOf(layout, name);
  if (!card) return undefined;
  const offset = (card.height + TAB.height) / 2 + REACH_PX;
  const fitsBelow = card.y + offset + TAB.height / 2 <= layout.height;
  return { ...TAB, x: card.x, y: card.y + (fitsBelow ? offset : -offset) };
}

/** A tab is only there once its card has been touched, so `before` is where the card was last. */
export function dropAt(
  point: Point,
  moved: string,
  layout: Layout,
  before: Drop | undefined,
): Drop | undefined {
  const isOn = (name: string, marginPx: number): boolean =>
    name !== moved && isWithin(point, cardOf(layout, name), marginPx);
  const names = [...layout.places.keys()];
  const target = names.find((name) => isOn(name, 0));
  if (target) return { target, isOnHostTab: false };
  if (before && isWithin(point, hostTabOf(layout, before.target))) return { ...before, isOnHostTab: true };
  const near = names.find((name) => isOn(name, REACH_PX + 1));
  return near ? { target: near, isOnHostTab: false } : undefined;
}
