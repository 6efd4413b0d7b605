import type { Layout } from '../stage/layout.ts';
import { byName } from '../state/members.ts';
import type { Allowance } from './allowance.ts';
import { cutOff, putOnOneHost } from './groupings.ts';
import type { Move, Site } from './move.ts';
import { kindOf, pair } from './pairings.ts';
import { type Stroke, strokeOf } from './strokes.ts';
import type { Press } from './use-gestures.ts';

/** What a drag means so far. */
export interface Gesture {
  /** What a release would do. */
  move: Move;
  /** It is aimed at something, so a refusal is worth keeping on screen after the release. */
  isAimed: boolean;
  stroke?: Stroke;
}

export function gestureOf(drag: Press, site: Site, layout: Layout, { cuts }: Allowance): Gesture | undefined {
  const { members, text } = site;
  if (drag.card !== undefined) {
    const [moved, target] = [drag.card, drag.drop?.target ?? ''].map((name) => byName(members).get(name));
    if (!moved) return undefined;
    if (!target) return { move: { sentence: text.dropHint[kindOf(moved)](moved.name) }, isAimed: false };
    const move = drag.drop?.isOnHostTab ? putOnOneHost(site, [target, moved]) : pair(site, moved, target);
    return { move, isAimed: true };
  }
  const stroke = cuts ? strokeOf(drag.path, layout) : undefined;
  if (!stroke) return undefined;
  const isEmptyLoop = stroke.shape === 'loop' && stroke.names.length === 0;
  const move = isEmptyLoop ? { sentence: text.emptyLoop } : cutOff(site, stroke.names, drag.isOneWay);
  return { move, isAimed: false, stroke };
}
