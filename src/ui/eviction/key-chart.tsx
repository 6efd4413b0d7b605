import { max, min, quantile, range, tickStep } from 'd3';
import { type ReactElement, useRef } from 'react';
import type { Census } from '../../lab/eviction/census.ts';
import type { SeenKey } from '../../lab/eviction/describer.ts';
import type { Evicted } from '../../lab/eviction/watch.ts';
import { formatCount } from '../common/format.ts';
import { useSize } from '../common/use-size.ts';
import { useText } from '../text/text.ts';
import { EVICTION_TEXT } from './text.ts';

const AXIS_PX = 36;
const CAPTION_PX = 18;
const NARROW_PX = 600;
/** The axis is made for this share of the keys. The stragglers share its last column. */
const BULK_SHARE = 0.9;
const LARGEST_DOT_PX = 16;

type Role = 'victim' | 'exactLru' | 'sample' | 'pool';

/** Each key once, in its most telling role. */
function rolesOf({ victim, leastRecent, sample, pool }: Evicted): { role: Role; amount: number }[] {
  const byKey = new Map<string, { role: Role; amount: number }>();
  const byRole: [Role, (SeenKey | undefined)[]][] = [
    ['victim', [victim]],
    ['exactLru', [leastRecent]],
    ['sample', sample],
    ['pool', pool],
  ];
  for (const [role, keys] of byRole)
    for (const seen of keys)
      if (seen?.amountNow !== undefined && !byKey.has(seen.key))
        byKey.set(seen.key, { role, amount: seen.amountNow });
  return [...byKey.values()];
}

/** A dot for each key, in columns by what the policy judges. The further right, the sooner it should go. */
export function KeyChart({
  census,
  evicted,
}: {
  census: Census;
  evicted: Evicted | undefined;
}): ReactElement {
  const text = useText(EVICTION_TEXT);
  const box = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(box);
  const { amounts, measure, eligibleCount, keysPerAmount, policy } = census;
  const marked = evicted ? rolesOf(evicted) : [];
  const binCount = width < NARROW_PX ? 7 : 12;
  const least = measure === 'idle' ? 0 : Math.max(0, min(amounts) ?? 0);
  const span = (quantile(amounts, BULK_SHARE) ?? 0) - least;
  const step = Math.max(1, tickStep(0, span, binCount - 3));
  const first = Math.floor(least / step);
  const bins = range(binCount).map(() => ({ count: 0, roles: [] as Role[] }));
  const binOf = (amount: number): (typeof bins)[number] =>
    bins[Math.max(0, Math.min(binCount - 1, Math.floor(amount / step) - first))];
  for (const amount of amounts) binOf(amount).count++;
  for (const { role, amount } of marked) binOf(amount).roles.push(role);

  const binPx = width / binCount;
  const floor = height - AXIS_PX;
  const tallest = Math.max(amounts.length / 4, max(bins, ({ count }) => count) ?? 0);
  const pitchAt = (columns: number): number => Math.min(LARGEST_DOT_PX, (binPx - 8) / columns);
  const columns =
    range(1, 40).find((each) => Math.ceil(tallest / each) * pitchAt(each) <= floor - CAPTION_PX) ?? 40;
  const pitch = pitchAt(columns);
  const leftOf = (index: number): number => (measure === 'idle' ? index : binCount - 1 - index) * binPx;
  const centreOf = (index: number, dot: number): [number, number] => [
    leftOf(index) + binPx / 2 + ((dot % columns) - (columns - 1) / 2) * pitch,
    floor - (Math.floor(dot / columns) + 0.5) * pitch,
  ];
  const dots = bins.flatMap(({ count, roles }, index) =>
    range(roles.length, count).map(
      (dot) =>
        `M${centreOf(index, dot)
          .map((px) => px.toFixed(1))
          .join()}h0`,
    ),
  );
  return (
    <div className="eviction-chart" ref={box}>
      <svg role="img" aria-label={text.chart}>
        {pitch > 0 && (
          <g style={{ strokeWidth: pitch * 0.78 }}>
            <path className="eviction-dots" d={dots.join('')} />
            {bins.flatMap(({ roles }, index) =>
              roles
                .map((role, dot) => (
                  <Mark key={`${index}/${dot}`} role={role} at={centreOf(index, dot)} sizePx={pitch} />
                ))
                .reverse(),
            )}
          </g>
        )}
        <line x2={width} y1={floor + 2} y2={floor + 2} />
        {bins.map((_, index) => (
          <text key={index} x={leftOf(index) + binPx / 2} y={floor + 16} textAnchor="middle">
            {`${formatCount((first + index) * step)}${index === binCount - 1 ? '+' : ''}`}
          </text>
        ))}
        <text y={floor + 32}>{text.keys(eligibleCount, policy.startsWith('volatile'), keysPerAmount)}</text>
        <text x={width} y={floor + 32} textAnchor="end">
          {text.axes[measure]}
        </text>
      </svg>
      <ul className="eviction-legend">
        {(['sample', 'pool', 'victim', 'exactLru'] as const).map((role) => (
          <li key={role}>
            <svg viewBox="-8 -8 16 16" aria-hidden="true">
              <Mark role={role} at={[0, 0]} sizePx={12} />
            </svg>
            {text[role]}
          </li>
        ))}
      </ul>
    </div>
  );
}

const SHAPES: Record<Role, string> = {
  sample: 'M-.45,0a.45,.45 0 1 0 .9,0a.45,.45 0 1 0-.9,0',
  pool: 'M-.42,-.42h.84v.84h-.84Z',
  victim: 'M-.45,-.45l.9,.9m0,-.9l-.9,.9',
  exactLru: 'M0,-.65l.65,.65l-.65,.65l-.65,-.65Z',
};

function Mark({ role, at, sizePx }: { role: Role; at: [number, number]; sizePx: number }): ReactElement {
  return (
    <path
      className="eviction-mark"
      data-role={role}
      d={SHAPES[role]}
      transform={`translate(${at.join()})scale(${Math.max(role === 'victim' || role === 'exactLru' ? 11 : 0, sizePx)})`}
    />
  );
}
