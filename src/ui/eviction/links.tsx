import type { ReactElement } from 'react';
import type { NamedKey } from './named-keys.ts';
import type { Rect, StageLayout } from './layout.ts';

interface LinksProps {
  layout: StageLayout;
  em: number;
  namedKeys: NamedKey[];
  /** The keys of a crowded shelf that are named beside it. */
  cards: { named: NamedKey; rect: Rect }[];
  rectOf: (named: NamedKey) => Rect;
}

/** The arrows into the shelf and out of it, and a line from each card to the square that it names. */
export function Links({ layout, em, namedKeys, cards, rectOf }: LinksProps): ReactElement {
  const { isNarrow, shelf } = layout;
  const arrows = namedKeys.flatMap(({ at, role }) => {
    if (typeof at === 'number' || at === 'aside' || isNarrow) return [];
    const { x, y, width, height } = layout[at];
    const ends = [x + width + 0.3 * em, shelf.x - 0.3 * em];
    const [from, to] = at === 'entrance' ? ends : ends.reverse();
    const back = Math.sign(from - to) * 0.45 * em;
    const head =
      role === 'refused' ? `m0 ${-em}v${2 * em}` : `m${back} ${-back}l${-back} ${back}l${back} ${back}`;
    return <path key={at} data-role={role} d={`M${from} ${y + height / 2}H${to}${head}`} />;
  });
  const leaders = cards.map(({ named, rect }) => {
    const square = rectOf(named);
    const path = isNarrow
      ? `M${rect.x + rect.width / 2} ${shelf.y}L${square.x + square.width / 2} ${square.y}`
      : `M${rect.x + rect.width} ${rect.y + rect.height / 2}H${shelf.x}L${square.x} ${square.y + square.height / 2}`;
    return <path key={named.role} data-role={named.role} d={path} />;
  });
  return (
    <svg className="eviction-links" aria-hidden="true">
      {arrows}
      {leaders}
    </svg>
  );
}
