import { type CSSProperties, memo, type ReactElement } from 'react';
import { formatBytes, formatDuration, formatRate, formatShare } from '../common/format.ts';
import { ROLE_TEXT } from '../text/roles.ts';
import { useText } from '../text/text.ts';
import type { Card } from './cards.ts';
import type { Density, Point } from './layout.ts';
import { STAGE_TEXT } from './text.ts';

interface NodeCardProps {
  id: string;
  card: Card;
  centre: Point;
  density: Density;
  isSelected: boolean;
  /** Its label, and its host where that holds more than this one. */
  tag: string;
}

const HEXAGON = '50,3 91,26.5 91,73.5 50,97 9,73.5 9,26.5';
const MOST_PIPS = 9;

function NodeCardView({ id, card, centre, density, isSelected, tag }: NodeCardProps): ReactElement {
  const roles = useText(ROLE_TEXT);
  const { name, role, look, status, timer, votes, colour } = card;
  const roleName = roles[card.state?.client?.kind ?? role];
  const summary = [name, roleName, tag, status?.text].filter(Boolean).join(', ');
  const hasWords = density === 'full' || density === 'compact';
  const style = {
    '--hue': colour,
    margin: `${Math.round(centre.y)}px 0 0 ${Math.round(centre.x)}px`,
  } as CSSProperties;
  return (
    <div
      className="node"
      style={style}
      data-node={name}
      data-role={role}
      data-look={look}
      data-tone={status?.tone}
    >
      <div
        id={id}
        role="option"
        className="node-body"
        aria-selected={isSelected}
        aria-label={summary}
        title={hasWords ? undefined : summary}
      >
        {role === 'sentinel' && hasWords && (
          <svg className="node-hexagon" viewBox="0 0 100 100" aria-hidden="true">
            <polygon points={HEXAGON} />
          </svg>
        )}
        {density !== 'dot' && <span className="node-name">{name}</span>}
        {hasWords && role !== 'sentinel' && look !== 'unknown' && (
          <span className="node-role">{subtitleOf(card, density) ?? roleName}</span>
        )}
        {density === 'full' && <Figures card={card} />}
        {card.state?.server && role !== 'sentinel' && density !== 'dot' && (
          <Load share={card.state.server.busyShare} />
        )}
      </div>
      {timer && (
        <svg className="node-timer" data-tone={timer.tone} aria-hidden="true">
          <rect pathLength={1} strokeDasharray={`${timer.left} 1`} />
        </svg>
      )}
      {hasWords && votes && <Pips {...votes} />}
      {hasWords && tag && !votes && <span className="node-tag">{tag}</span>}
      {hasWords && status && <span className="node-status pill">{status.text}</span>}
    </div>
  );
}

/** Cards are rebuilt ten times a second, and most come out the same. */
export const NodeCard = memo(NodeCardView, ({ card: a, ...before }, { card: b, ...after }) => {
  const look = (card: Card): string => JSON.stringify({ ...card, state: undefined });
  const keys = Object.keys(before) as (keyof typeof before)[];
  return a.state === b.state && keys.every((key) => before[key] === after[key]) && look(a) === look(b);
});

function subtitleOf({ state }: Card, density: Density): string | undefined {
  return density === 'compact' && state?.client ? formatRate(state.client.rate) : undefined;
}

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

function Pips({ counted, coming, needed, voters }: NonNullable<Card['votes']>): ReactElement {
  const label = useText(STAGE_TEXT).votes(counted, needed);
  if (voters > MOST_PIPS) return <span className="node-pips">{label}</span>;
  return (
    <span className="node-pips" aria-hidden="true">
      {Array.from({ length: voters }, (_, index) => (
        <i
          key={index}
          data-counted={index < counted}
          data-coming={index < counted + coming}
          data-enough={index === needed - 1}
        />
      ))}
    </span>
  );
}
