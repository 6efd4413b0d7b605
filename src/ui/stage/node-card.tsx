import { type CSSProperties, memo, type ReactElement } from 'react';
import type { Tone } from '../../lab/history/event-kinds.ts';
import { formatBytes, formatDuration, formatRate, formatShare } from '../common/format.ts';
import { ROLE_TEXT } from '../text/roles.ts';
import { useText } from '../text/text.ts';
import type { Card } from './cards.ts';
import type { Manner } from './floor.tsx';
import { hasWords, type Place } from './layout.ts';
import { STAGE_TEXT } from './text.ts';
import { Tray } from './tray.tsx';
import { clipped, ValueLine, valueInWords } from './value-line.tsx';

interface NodeCardProps {
  id: string;
  card: Card;
  place: Place;
  manner: Manner;
  em: number;
  isSelected: boolean;
  /** Its label, and its host where that holds more than this one. */
  tag: string;
  /** Empty where all nodes run the same one. */
  engine: string;
}

/** In a box of 14 by 14, for a card that has no room for its status. */
export const BADGES = {
  fault: 'M3.5 3.5l7 7m0-7l-7 7',
  suspicion: 'M4.5 5a2.5 2.4 0 1 1 3.6 2.1C7.3 7.5 7 7.9 7 8.6M7 11.4v.1',
  vote: 'M3.5 7.5l2.5 2.5 4.5-6',
  recovery: 'M7 11V3.5M3.8 6.5 7 3.3l3.2 3.2',
} satisfies Partial<Record<Tone, string>>;

/** No ordinary name is wider than this for each letter. */
const LETTER_EM = 0.6;

function hexagon({ width, height }: Place, outsetPx: number): string {
  const [left, right, top, bottom] = [
    -outsetPx * 1.15,
    width + outsetPx * 1.15,
    -outsetPx,
    height + outsetPx,
  ];
  const point = (bottom - top) * (width > height ? 0.29 : 0.25);
  const middle = height / 2;
  return `M${width / 2} ${top}H${right - point}L${right} ${middle}L${right - point} ${bottom}H${left + point}L${left} ${middle}L${left + point} ${top}Z`;
}

function NodeCardView({ id, card, place, manner, em, isSelected, tag, engine }: NodeCardProps): ReactElement {
  const roles = useText(ROLE_TEXT);
  const text = useText(STAGE_TEXT);
  const { name, role, look, status, timer, tally, colour, holding } = card;
  const { x, y, width, height, density, scale, wordsWidth } = place;
  // A compact card has room for no longer word than a role.
  const title = density === 'compact' && role === 'master' ? undefined : card.title;
  const roleName = title ?? roles[card.state?.client?.kind ?? role];
  const summary = [
    name,
    roleName,
    engine,
    tag,
    card.state?.zone && text.zone(card.state.zone.name),
    holding && valueInWords(holding, text),
    status?.text,
  ]
    .filter(Boolean)
    .join(', ');
  const isWorded = hasWords(place);
  const isHexagon = role === 'sentinel' && density !== 'dot';
  const hasFigures = manner === 'detailed' && density === 'full';
  const hasTray = tally && manner !== 'votes';
  const badge = isWorded || status?.tone === 'plain' ? undefined : status?.tone;
  // A cross would make it look dead.
  const isSound = (look === 'normal' || look === 'leading') && role !== 'client';
  // Beside the name it hides no arrowhead, as it may above the card.
  const isEngineByName =
    density === 'full' &&
    !isHexagon &&
    !holding &&
    !hasFigures &&
    (name.length * 1.25 + engine.length + 1) * LETTER_EM * em * scale <= wordsWidth;
  const above = [!isEngineByName && engine, tag].filter(Boolean).join(' · ');
  const style = {
    '--hue': colour,
    '--words-width': `${wordsWidth}px`,
    fontSize: `${scale}em`,
    width,
    height,
    margin: `${Math.round(y - height / 2)}px 0 0 ${Math.round(x - width / 2)}px`,
  } as CSSProperties;
  const heading = (
    <>
      {density !== 'dot' && (
        <span className="node-name">
          {name}
          {isEngineByName && engine && <span className="node-engine"> {engine}</span>}
        </span>
      )}
      {isWorded && look !== 'unknown' && <span className="node-role">{roleName}</span>}
    </>
  );
  return (
    <div
      className="node"
      style={style}
      data-node={name}
      data-role={role}
      data-look={look}
      data-size={density}
      data-tone={status?.tone}
    >
      <div
        id={id}
        role="option"
        className="node-body"
        aria-selected={isSelected}
        aria-label={summary}
        title={isWorded ? undefined : summary}
      >
        {isHexagon && (
          <svg className="node-hexagon" aria-hidden="true">
            <path d={hexagon(place, -1)} />
          </svg>
        )}
        {hasFigures && role === 'client' ? <span className="node-heading">{heading}</span> : heading}
        {isWorded && holding && <ValueLine holding={holding} isCompact={density === 'compact'} />}
        {hasFigures && <Figures card={card} />}
        {manner === 'detailed' && card.state?.server && role !== 'sentinel' && density !== 'dot' && (
          <Load share={card.state.server.busyShare} />
        )}
      </div>
      {timer && density !== 'dot' && (
        <svg
          className="node-timer"
          data-tone={timer.tone}
          aria-hidden="true"
          strokeDasharray={`${timer.left} 1`}
        >
          {isHexagon ? (
            <path pathLength={1} d={hexagon(place, 4)} />
          ) : (
            <rect
              pathLength={1}
              x={-5}
              y={-5}
              width={width + 10}
              height={height + 10}
              rx={isWorded ? 16 : 10}
            />
          )}
        </svg>
      )}
      {badge && (
        <svg className="node-badge" viewBox="0 0 14 14" aria-hidden="true">
          <path d={BADGES[badge === 'fault' && isSound ? 'suspicion' : badge]} />
        </svg>
      )}
      {isWorded && above && (
        <span className="node-tag">{clipped(above, Math.floor(wordsWidth / (LETTER_EM * em * scale)))}</span>
      )}
      {isWorded && hasTray && (
        <span className="node-tally" data-tone="vote" aria-hidden="true">
          <Tray {...tally} landing={name} label={text.votesToWin(tally.needed)} />
        </span>
      )}
      {isWorded && !hasTray && status && (
        <span className="node-status" aria-hidden="true">
          {status.text}
        </span>
      )}
    </div>
  );
}

/** Cards are rebuilt ten times a second, and most come out the same. */
export const NodeCard = memo(NodeCardView, ({ card: a, ...before }, { card: b, ...after }) => {
  const look = (card: Card): string => JSON.stringify({ ...card, state: undefined });
  const keys = Object.keys(before) as (keyof typeof before)[];
  const hasSameFigures = a.state === b.state || after.manner !== 'detailed';
  return hasSameFigures && keys.every((key) => before[key] === after[key]) && look(a) === look(b);
});

function Figures({ card: { state, lagBytes } }: { card: Card }): ReactElement | null {
  const text = useText(STAGE_TEXT);
  if (!state || state.role === 'sentinel' || !(state.server ?? (state.status === 'up' && state.client)))
    return null;
  const { latencyMs } = state.rates;
  return (
    <span className="node-figures">
      <span>
        {state.server ? text.busy(formatShare(state.server.busyShare)) : formatRate(state.client?.rate ?? 0)}
      </span>
      {latencyMs !== undefined ? (
        <span className="node-latency">{formatDuration(latencyMs)}</span>
      ) : lagBytes !== undefined ? (
        <span>{lagBytes > 0 ? `−${formatBytes(lagBytes)}` : text.inSync}</span>
      ) : (
        state.server && <span>{formatBytes(state.server.memoryBytes)}</span>
      )}
    </span>
  );
}

function Load({ share }: { share: number }): ReactElement {
  return (
    <span className="node-load" data-hot={share > 0.8}>
      <span style={{ scale: `${share} 1` }} />
    </span>
  );
}
