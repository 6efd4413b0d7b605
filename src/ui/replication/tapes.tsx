import { scaleLinear } from 'd3';
import type { CSSProperties, ReactElement } from 'react';
import { formatCount } from '../common/format.ts';
import { STAGE_TEXT } from '../stage/text.ts';
import { useController } from '../state/hooks.ts';
import { colourOf } from '../state/hues.ts';
import { ROLE_TEXT } from '../text/roles.ts';
import { useText } from '../text/text.ts';
import type { Tape } from './tape-model.ts';
import { REPLICATION_TEXT } from './text.ts';

const SHORTEST_AXIS_BYTES = 1000;

/** A tape per server along one axis of offsets. */
export function Tapes({ tapes }: { tapes: readonly Tape[] }): ReactElement {
  const text = useText(REPLICATION_TEXT);
  const roles = useText(ROLE_TEXT);
  const { fates } = useText(STAGE_TEXT);
  const { store } = useController();
  const ends = tapes.map(({ view }) => view.offset);
  const starts = tapes.map(({ view, divergesAt }) =>
    Math.min(divergesAt ?? Infinity, view.backlog?.firstOffset ?? view.offset),
  );
  const [low, high] = [Math.min(...starts), Math.max(SHORTEST_AXIS_BYTES, ...ends)];
  const x = scaleLinear([Math.max(0, low - (high - low) * 0.15), high], [0, 100])
    .nice(5)
    .clamp(true);
  const stretch = (from: number, to: number): CSSProperties => ({
    left: `${x(from)}%`,
    width: `${x(to) - x(from)}%`,
  });
  return (
    <section className="tapes" aria-label={text.tapes}>
      {tapes.map(({ member, view: { id, offset, previous, backlog }, divergesAt, remark }) => (
        <div
          key={member.name}
          className="tape-row"
          data-tape={member.name}
          data-down={member.status !== 'up'}
          style={{ '--hue': colourOf(member) } as CSSProperties}
        >
          <button onClick={() => store.setState({ selected: member.name })}>
            <b>{member.name}</b>{' '}
            <span className="muted">
              {member.status === 'up' ? roles[member.role] : fates[member.status]}
            </span>
          </button>
          <p data-tone={remark.tone}>
            <b>{formatCount(offset)}</b> <code className="muted">{id.slice(0, 6)}</code>{' '}
            <span>{remark.text}</span>
          </p>
          <div className="tape">
            <span className="tape-written" style={stretch(0, offset)} />
            {backlog && <span className="tape-backlog" style={stretch(backlog.firstOffset - 1, offset)} />}
            {previous && (
              <span className="tape-fork" style={stretch(previous.lastOffset, previous.lastOffset)} />
            )}
            {divergesAt !== undefined && (
              <span className="tape-diverged" style={stretch(divergesAt, offset)} />
            )}
          </div>
        </div>
      ))}
      <div className="tape-row tape-axis muted">
        <span>{text.backlog}</span>
        <div aria-label={text.axis} role="img">
          {x.ticks(4).map((offset) => (
            <span key={offset} style={{ left: `${x(offset)}%`, translate: `${-x(offset)}%` }}>
              {formatCount(offset)}
            </span>
          ))}
        </div>
      </div>
    </section>
  );
}
