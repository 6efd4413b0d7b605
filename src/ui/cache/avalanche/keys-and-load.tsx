import type { ReactElement } from 'react';
import type { Avalanche } from '../../../lab/app/pictures/avalanche.ts';
import type { KeySpan } from '../../../lab/app/pictures/key-lives.ts';
import { formatDuration, formatRate } from '../../common/format.ts';
import type { PictureBox } from '../../picture/use-picture-box.ts';
import { useText } from '../../text/text.ts';
import { AXIS_EM, cross, fitting, Label, rect, TimeAxis } from '../marks.tsx';
import { AVALANCHE_TEXT } from './text.ts';

interface KeysAndLoadProps {
  avalanche: Avalanche;
  box: PictureBox;
  /** Both sides' charts reach this many queries a second. */
  topRate: number;
  hasJitter: boolean;
}

const HEADING_EM = 1.45;
const BETWEEN_EM = 0.7;
const FAILURES_EM = 1.15;
/** The keys' share of the height that the two charts have between them. */
const KEYS_SHARE = 0.55;

/** Two charts on one time axis: a bar for each key's life, and beneath them the load on the database. */
export function KeysAndLoad({ avalanche, box, topRate, hasJitter }: KeysAndLoadProps): ReactElement {
  const text = useText(AVALANCHE_TEXT);
  const { width, height, em } = box;
  const { keys, load, outages, cliff, isSlope, capacity, fromMs, toMs, nowMs } = avalanche;
  const left = (Math.max(...keys.map(({ key }) => key.length)) * 0.55 + 0.4) * em;
  const x = (ms: number): number =>
    left + Math.max(0, Math.min(1, (ms - fromMs) / (toMs - fromMs))) * (width - left);

  const keysTop = HEADING_EM * em;
  const baseline = height - (AXIS_EM + FAILURES_EM) * em;
  const room = baseline - (2 * HEADING_EM + BETWEEN_EM) * em;
  const pitch = Math.min(1.8 * em, (room * KEYS_SHARE) / keys.length);
  const keysBottom = keysTop + room * KEYS_SHARE;
  const middleOf = (index: number): number => keysTop + (index + 0.5) * pitch;
  // A gap is what matters, so it is drawn thicker than the key's life, and never too short to be seen.
  const thickness = pitch * 0.5;
  const spansOf = (state: KeySpan['state']): string => {
    const [size, least] = state === 'fresh' ? [thickness, 0] : [pitch * 0.85, Math.min(0.5 * em, pitch)];
    const barOf = (span: KeySpan, index: number): string =>
      rect(x(span.fromMs), Math.max(x(span.toMs), x(span.fromMs) + least), middleOf(index) - size / 2, size);
    return keys
      .flatMap(({ spans }, index) => spans.map((span) => (span.state === state ? barOf(span, index) : '')))
      .join('');
  };
  const toCome = keys.map(({ freshUntilMs, endsMs }, index) =>
    endsMs > nowMs ? rect(x(nowMs), x(freshUntilMs), middleOf(index) - thickness / 2, thickness) : '',
  );
  const labelStep = Math.ceil((1.5 * em) / pitch);

  const y = (rate: number): number =>
    baseline - (Math.min(rate, topRate) / topRate) * (room * (1 - KEYS_SHARE) - 0.2 * em);
  const bars = (lowest: number, highest: number): string =>
    load
      .map((bar) =>
        bar.rate > lowest
          ? rect(
              x(bar.fromMs) + 0.75,
              x(bar.toMs) - 0.75,
              y(Math.min(bar.rate, highest)),
              y(lowest) - y(Math.min(bar.rate, highest)),
            )
          : '',
      )
      .join('');
  const failuresY = baseline + (FAILURES_EM / 2) * em;
  const failures = load.map((bar) =>
    bar.failed > 0 ? cross((x(bar.fromMs) + x(bar.toMs)) / 2, failuresY, 0.26 * em) : '',
  );
  const withReason = (reasons: string[], what: string): string =>
    fitting(width / em, ...reasons.map((reason) => text.so(reason, what))) ?? what;
  const headline = cliff
    ? withReason(
        cliff.cause === 'expired' ? text.sameTtl : [],
        cliff.atMs > nowMs + 1
          ? text.cliffIn(formatDuration(Math.ceil((cliff.atMs - nowMs) / 100) * 100))
          : text.cliff[cliff.cause](cliff.isAll),
      )
    : isSlope
      ? withReason(hasJitter ? text.randomTtl : [], text.slope)
      : text.keys(keys.length, avalanche.keyCount);
  return (
    <>
      <svg role="img" aria-label={text.plot}>
        <path className="to-come" d={toCome.join('')} />
        <path className="life" d={spansOf('fresh')} />
        <path className="stale" d={spansOf('stale')} />
        <path className="missing" d={spansOf('missing')} />
        <path
          className="down"
          d={outages
            .map((outage) => rect(x(outage.fromMs), x(outage.toMs), y(topRate), baseline - y(topRate)))
            .join('')}
        />
        <path className="queries" d={bars(0, capacity)} />
        <path className="excess" d={bars(capacity, Infinity)} />
        <path className="baseline" d={`M${left} ${baseline}H${width}`} />
        {capacity < Infinity && <path className="limit" d={`M${left} ${y(capacity)}H${width}`} />}
        <path className="failures" d={failures.join('')} />
        {cliff && (
          <path className="cliff" d={`M${x(cliff.atMs)} ${keysTop - 0.15 * em}V${keysBottom + 0.3 * em}`} />
        )}
        <TimeAxis box={box} left={left} fromMs={fromMs} toMs={toMs} />
      </svg>
      <Label
        box={box}
        x={cliff ? x(cliff.atMs) - 2 * em : left}
        y={0.65 * em}
        tone={cliff || isSlope ? 'suspicion' : 'plain'}
      >
        {headline}
      </Label>
      {keys.map(
        ({ key }, index) =>
          index % labelStep === labelStep >> 1 && (
            <Label key={index} box={box} x={0} y={middleOf(index)} tone="plain">
              {key}
            </Label>
          ),
      )}
      <Label box={box} x={left} y={keysBottom + (BETWEEN_EM + 0.7) * em} className="heading">
        {text.load}
      </Label>
      {capacity < Infinity && (
        <Label box={box} x={0} y={y(capacity) - 0.75 * em} className="backed">
          {text.limit(formatRate(capacity))}
        </Label>
      )}
      {outages.map((outage) => (
        <Label
          key={outage.fromMs}
          box={box}
          x={(x(outage.fromMs) + x(outage.toMs)) / 2}
          y={y(topRate) + 0.75 * em}
          anchor={0.5}
          tone="fault"
        >
          {y(capacity) - y(topRate) > 2.4 * em || x(outage.fromMs) > 8 * em
            ? fitting((x(outage.toMs) - x(outage.fromMs)) / em, ...text.down)
            : ''}
        </Label>
      ))}
      {avalanche.failed > 0 && (
        <Label box={box} x={0} y={failuresY} tone="fault">
          {text.failedRow}
        </Label>
      )}
    </>
  );
}
