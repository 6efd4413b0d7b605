import type { ReactElement } from 'react';
import type { Scene } from '../../lab/eviction/scene.ts';
import type { Contents } from '../../lab/eviction/watch.ts';
import { formatShare } from '../common/format.ts';
import { useText } from '../text/text.ts';
import { HEADING_EM, lettersIn, placed, type Rect, shortened } from './layout.ts';
import { EVICTION_TEXT } from './text.ts';

/** The room that the count takes. */
const STATUS_EM = 13;

/** A busy server is a little over its limit after most writes, which is news only while one key is followed. */
export function isShownOverLimit({ plot }: Scene, { census }: Contents): boolean {
  const isFollowing =
    plot.kind === 'eviction' ? plot.beat !== 'done' : plot.kind === 'arrival' && plot.arrival !== 'sent';
  return census.isOutOfMemory || (census.isOverLimit && isFollowing);
}

interface ShelfHeadingProps {
  scene: Scene;
  contents: Contents;
  shelf: Rect;
  em: number;
}

/** How full the server is, and the most telling remark that there is room for. */
export function ShelfHeading({ scene, contents, shelf, em }: ShelfHeadingProps): ReactElement {
  const text = useText(EVICTION_TEXT);
  const { plot, node } = scene;
  const { maxBytes, usedBytes, keyCount, ignoresLimit, isFull } = contents.census;
  const count =
    plot.kind === 'eviction' && plot.beat === 'done' ? keyCount - 1 - plot.further.count : keyCount;
  const isOver = isShownOverLimit(scene, contents);
  const status = (): string => {
    if (maxBytes === 0 || ignoresLimit || count === 0) return text.holds(count);
    if (isOver) return text.overLimit(count);
    return isFull ? text.full(count) : text.partly(formatShare(usedBytes / maxBytes), count);
  };
  const { keys, newcomer } = contents.shelf;
  const drawnCount = keys.filter((key) => key !== undefined).length + (newcomer ? 1 : 0);
  const remarks = [
    ...(drawnCount < keyCount ? [text.drawn(drawnCount)] : []),
    ...(plot.kind === 'eviction' && plot.source !== 'chance' && plot.pickedCount < keyCount
      ? text.whySample
      : []),
    text.server(node),
  ];
  const letters = lettersIn(shelf.width - STATUS_EM * em, em);
  return (
    <p
      className="eviction-heading"
      style={placed({ ...shelf, y: shelf.y - HEADING_EM * em, height: HEADING_EM * em })}
    >
      <b data-tone={isOver ? 'fault' : undefined}>{status()}</b>
      <span>{remarks.find((remark) => shortened(remark, letters) === remark)}</span>
    </p>
  );
}
