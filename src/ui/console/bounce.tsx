import type { ReactElement } from 'react';
import type { Size } from '../common/use-size.ts';
import { along } from '../stage/geometry.ts';
import type { Layout, Point } from '../stage/layout.ts';
import { useProbe } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { CONSOLE_TEXT } from './text.ts';
import './bounce.css';

const BOW_PX = 30;
const ARROWHEAD_PX = 11;
/** Half the size of the console's own tag, and of the widest caption. */
const TAG = { x: 44, y: 18 };
const CAPTION_HALF_WIDTH_PX = 130;

/** A redirect on the stage: there, back with MOVED or ASK, and on to the node that was named. */
export function Bounce({ layout, size }: { layout: Layout; size: Size }): ReactElement | null {
  const text = useText(CONSOLE_TEXT);
  const bounce = useProbe('bounce', {});
  const [from, to] = bounce ? [layout.places.get(bounce.from), layout.places.get(bounce.to)] : [];
  if (!bounce || !from || !to) return null;
  const corner = { x: size.width - TAG.x - 6, y: size.height - TAG.y - 6 };
  const half = { x: layout.card.width / 2 + 4, y: layout.card.height / 2 + 4 };
  const legs = [from, to].map((centre) => ({
    near: edgeOf(corner, centre, TAG),
    far: edgeOf(centre, corner, half),
  }));
  const left = Math.min(Math.max(from.x, CAPTION_HALF_WIDTH_PX), size.width - CAPTION_HALF_WIDTH_PX);
  return (
    <div key={bounce.id} className="stage-layer bounce">
      <svg className="stage-layer" aria-hidden="true">
        <Arrow step="there" from={legs[0].near} to={legs[0].far} />
        <Arrow step="back" from={legs[0].far} to={legs[0].near} />
        <Arrow step={bounce.isFollowed ? 'on' : 'named'} from={legs[1].near} to={legs[1].far} />
      </svg>
      <span className="pill" data-tone="plain" style={{ left: corner.x, top: corner.y }}>
        {text.you}
      </span>
      <span
        className="pill bounce-caption"
        data-tone="suspicion"
        style={{ left, top: Math.max(14, from.y - half.y - 12) }}
      >
        {text[bounce.code === 'ASK' ? 'ask' : 'moved'](bounce.slot, bounce.to)}
      </span>
    </div>
  );
}

/** Where the line from a box's centre towards a point leaves the box. */
function edgeOf(centre: Point, towards: Point, half: Point): Point {
  const share = Math.min(half.x / Math.abs(towards.x - centre.x), half.y / Math.abs(towards.y - centre.y));
  return along(centre, towards, Math.min(share, 0.45));
}

function Arrow({ step, from, to }: { step: string; from: Point; to: Point }): ReactElement {
  const bend = along(from, to, 0.5, BOW_PX);
  const [start, end] = [along(from, to, 0, 6), along(from, to, 1, 6)];
  const back = ARROWHEAD_PX / (Math.hypot(bend.x - end.x, bend.y - end.y) || 1);
  const [a, b] = [-1, 1].map((side) => along(end, bend, back, (side * ARROWHEAD_PX) / 2));
  return (
    <g data-step={step}>
      <path pathLength={1} d={`M${start.x} ${start.y}Q${bend.x} ${bend.y} ${end.x} ${end.y}`} />
      <polygon points={[a, end, b].map(({ x, y }) => `${x},${y}`).join(' ')} />
    </g>
  );
}
