import { type ReactElement, useRef } from 'react';
import type { Hearing, Story } from '../../lab/probes/gossip.ts';
import { Named } from '../common/named.tsx';
import { useSize } from '../common/use-size.ts';
import { useText } from '../text/text.ts';
import { GOSSIP_TEXT } from './text.ts';

interface WheelProps {
  story: Story;
  focus: string;
  onFocus: (name: string) => void;
}

const LABELS_PX = 34;
const MOST_CHORDS = 300;

/** The others round a circle, with a chord from each teller to whom it told. */
export function Wheel({ story: { subject, hearings }, focus, onFocus }: WheelProps): ReactElement {
  const text = useText(GOSSIP_TEXT);
  const ref = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(ref);
  const radius = Math.max(0, Math.min(width, height) / 2 - LABELS_PX);
  const spacingPx = (2 * Math.PI * radius) / hearings.length;
  const dotPx = Math.max(1.5, Math.min(9, spacingPx * 0.3));
  const angles = new Map(hearings.map(({ name }, index) => [name, (index / hearings.length) * 2 * Math.PI]));
  const at = (name: string, reach = radius): [number, number] => {
    const angle = angles.get(name) ?? 0;
    return [reach * Math.sin(angle), -reach * Math.cos(angle)];
  };
  const chord = (kind: 'rumour' | 'failed', hearing: Hearing): ReactElement | false => {
    const from = hearing[kind]?.from;
    if (from === undefined || !angles.has(from)) return false;
    const [a, b] = [at(from), at(hearing.name, radius - dotPx)];
    const pull = kind === 'rumour' ? 0.12 : 0.3;
    const d = `M${a.join()}Q${(a[0] + b[0]) * pull},${(a[1] + b[1]) * pull} ${b.join()}`;
    return (
      <path
        key={`${kind} ${hearing.name}`}
        className="wheel-chord"
        data-kind={kind}
        data-focus={hearing.name === focus}
        d={d}
      />
    );
  };
  const drawn = hearings.filter(
    ({ name }, index) => index % Math.ceil(hearings.length / MOST_CHORDS) === 0 || name === focus,
  );
  return (
    <section className="gossip-part">
      <h2>
        <Named>{text.wheel(subject)}</Named>
      </h2>
      <div ref={ref} className="gossip-picture">
        <svg viewBox={`${-width / 2} ${-height / 2} ${width} ${height}`} aria-hidden="true">
          {drawn.map((hearing) => chord('rumour', hearing))}
          {drawn.map((hearing) => chord('failed', hearing))}
          {drawn.map(({ name, failed, suspectedAtMs }) => {
            const isDeclarer = failed !== undefined && failed.from === undefined;
            const [[x, y], [labelX, labelY]] = [at(name), at(name, radius + dotPx + 14)];
            return (
              <g
                key={name}
                className="wheel-node"
                data-opinion={failed ? 'fail' : suspectedAtMs === undefined ? 'ok' : 'pfail'}
                data-focus={name === focus}
                onClick={() => onFocus(name)}
              >
                <circle cx={x} cy={y} r={isDeclarer ? dotPx + 3 : dotPx} />
                {(spacingPx >= 21 || name === focus) && (
                  <text x={labelX} y={labelY + 4} fontSize={spacingPx > 40 ? 14 : 12}>
                    {name}
                  </text>
                )}
              </g>
            );
          })}
        </svg>
      </div>
      <ul className="gossip-legend">
        <li data-key="rumour">{text.rumour}</li>
        <li data-key="broadcast">{text.broadcast}</li>
      </ul>
    </section>
  );
}
