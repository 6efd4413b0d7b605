import { least, mean, range, sum } from 'd3';
import type { Size } from '../common/use-size.ts';
import type { Box, Layout, Point } from '../stage/layout.ts';
import { cardOf, distance, sharedArea } from './strokes.ts';

const MARGIN_PX = 6;
const ROWS = 40;
const COLUMNS = 12;
/** With more cards than this there is no gap to find. */
const MOST_AVOIDED = 60;
/** A card's status stands just beneath it. */
const STATUS_PX = 24;
const BUILD_CONTROL: Box = { x: 60, y: 24, width: 120, height: 48 };

/** Where a panel of that size covers the least of the cards and, of such places, is nearest to the chosen ones. */
export function placeNear(chosen: readonly string[], panel: Size, stage: Size, layout: Layout): Point {
  const cardsOf = (names: Iterable<string>): Box[] =>
    [...names].flatMap((name) => cardOf(layout, name) ?? []);
  const own = cardsOf(chosen);
  const anchor = { x: mean(own, ({ x }) => x) ?? 0, y: (mean(own, ({ y }) => y) ?? 0) + 1 };
  const cards =
    layout.places.size > MOST_AVOIDED ? own.slice(0, MOST_AVOIDED) : cardsOf(layout.places.keys());
  const padded = cards.map(({ x, y, width, height }) => ({
    x,
    y: y + STATUS_PX / 2,
    width: width + 2 * MARGIN_PX,
    height: height + 2 * MARGIN_PX + STATUS_PX,
  }));
  const spread = (count: number, extent: keyof Size): number[] => {
    const room = Math.max(0, stage[extent] - panel[extent] - 2 * MARGIN_PX);
    return range(count + 1).map((index) => MARGIN_PX + panel[extent] / 2 + (room * index) / count);
  };
  const places = spread(ROWS, 'height').flatMap((y) => spread(COLUMNS, 'width').map((x) => ({ x, y })));
  const costOf = (place: Point): number => {
    const covering = (box: Box): number => sharedArea({ ...place, ...panel }, box);
    return 10 * sum([...cards, BUILD_CONTROL], covering) + sum(padded, covering) + distance(place, anchor);
  };
  return least(places, costOf) as Point;
}
