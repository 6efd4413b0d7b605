import { polygonContains, polygonHull } from 'd3';
import type { ReactElement } from 'react';
import type { CutState } from '../../lab/history/cuts.ts';
import type { Card } from './cards.ts';
import { pathOf, pointOn, routeBetween } from './geometry.ts';
import type { Layout } from './layout.ts';

interface LinksProps {
  cards: readonly Card[];
  cuts: readonly CutState[];
  layout: Layout;
}

/** Beyond this many, lines that only say "these two talk" hide more than they show. */
const MOST_WATCH_LINES = 40;
const FENCE_PX = 11;

/** What stands still: who watches whom, who replicates whom, where requests go, and the cuts. */
export function Links({ cards, cuts, layout }: LinksProps): ReactElement {
  const line = (
    from: string,
    to: string,
    props: React.SVGProps<SVGPathElement>,
  ): ReactElement | undefined => {
    const route = routeBetween(layout, from, to);
    return route && <path key={`${from} ${to}`} d={pathOf(route)} {...props} />;
  };
  const nodes = cards.filter(({ role }) => role !== 'client');
  const watchers =
    nodes.length > MOST_WATCH_LINES
      ? []
      : nodes.filter(({ role, state }) => role === 'sentinel' || (state?.cluster && role !== 'spare'));
  const watched = watchers.flatMap((watcher) =>
    nodes
      .filter((node) => node.role !== 'spare' && (!watchers.includes(node) || node.name > watcher.name))
      .map((node) => [watcher.name, node.name]),
  );
  const isGrid = layout.density === 'dot';
  return (
    <svg className="stage-layer" fill="none" aria-hidden="true">
      {cuts.map((cut, index) => (
        <Fence key={index} cut={cut} layout={layout} />
      ))}
      <g className="link-watch">
        {watched.length <= MOST_WATCH_LINES && watched.map(([from, to]) => line(from, to, {}))}
      </g>
      {!isGrid &&
        cards.flatMap(({ name, state }) => {
          const flows = Object.entries(state?.client?.flows ?? {});
          if (flows.length > 16) return [];
          return flows.map(([server, { ok, failed }]) => {
            const strokeWidth = Math.min(9, Math.max(1.5, Math.sqrt(ok + failed) / 9));
            const route = routeBetween(layout, name, server);
            return (
              <g key={`${name} ${server}`} className="link-flow" data-failing={failed > ok}>
                {line(name, server, { strokeWidth, className: 'link-pipe' })}
                {route &&
                  failed > 0 &&
                  (failed > ok ? [0.3, 0.5, 0.7] : [0.5]).map((share) => {
                    const { x, y } = pointOn(route, share);
                    return <path key={share} className="link-cross" d={`M${x - 4} ${y - 4}l8 8m0 -8l-8 8`} />;
                  })}
              </g>
            );
          });
        })}
      {!isGrid &&
        cards.map(({ name, follows, colour, state, look }) => {
          const isUp = state ? state.replication?.master?.isLinkUp === true : look === 'normal';
          return (
            follows &&
            line(follows, name, {
              className: isUp ? 'link-replica' : 'link-broken',
              style: isUp ? { stroke: colour } : {},
            })
          );
        })}
    </svg>
  );
}

/** A fence round the smaller side: one for all if that shuts nobody else in, or else one each. */
export function Fence({
  cut,
  layout,
}: {
  cut: Pick<CutState, 'from' | 'to' | 'isOneWay'>;
  layout: Layout;
}): ReactElement {
  const inside = cut.from.length <= cut.to.length ? cut.from : cut.to;
  const padPx = layout.density === 'full' || layout.density === 'compact' ? FENCE_PX : 3;
  const cornersOf = (name: string): [number, number][] => {
    const centre = layout.centres.get(name);
    const halfHeight = layout.card.height / 2 + padPx;
    const halfWidth = layout.round.has(name) ? halfHeight : layout.card.width / 2 + padPx;
    return centre
      ? [-1, 1].flatMap((x) =>
          [-1, 1].map((y): [number, number] => [centre.x + x * halfWidth, centre.y + y * halfHeight]),
        )
      : [];
  };
  const whole = polygonHull(inside.flatMap(cornersOf));
  const shutsOthersIn =
    whole &&
    [...layout.centres].some(([name, { x, y }]) => !inside.includes(name) && polygonContains(whole, [x, y]));
  const hulls = shutsOthersIn ? inside.map((name) => polygonHull(cornersOf(name))) : [whole];
  return (
    <g className="link-fence" data-one-way={cut.isOneWay}>
      {hulls.map((hull, index) => hull && <polygon key={index} points={hull.join(' ')} />)}
    </g>
  );
}
