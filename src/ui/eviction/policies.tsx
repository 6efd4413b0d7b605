import { line, scaleLinear } from 'd3';
import { type CSSProperties, type ReactElement, useRef } from 'react';
import type { HitRatios } from '../../lab/probes/eviction.ts';
import { ENGINE_WITH_LRM, policiesOf, type Policy } from '../../lessons/eviction.ts';
import { formatFineShare } from '../common/format.ts';
import { useSize } from '../common/use-size.ts';
import { Part } from '../picture/part.tsx';
import { useFrame, useProbe } from '../state/hooks.ts';
import { useKept } from '../storage/use-kept.ts';
import { useText } from '../text/text.ts';
import { shardColour } from '../theme/palette.ts';
import { timeTicks, useSpanMs } from '../timeline/time-axis.ts';
import { limitsMemory } from './limits-memory.ts';
import { EVICTION_TEXT } from './text.ts';
import { useMemory } from './use-scene.ts';
import { usePolicyVariants } from './use-policy-variants.ts';
import './policies.css';

const IDEAL_CACHES = ['optimum', 'exactLru', 'fifo'] as const;
type Row = Policy | (typeof IDEAL_CACHES)[number];

const POINTS = 60;
/** Each point is the mean of this many steps. */
const SMOOTHING = 4;
const LABEL_PX = 140;
const LINE_PX = 18;
const DASHES = { optimum: '1 4', exactLru: '7 4', fifo: '3 3' };

const isIdeal = (row: Row): row is (typeof IDEAL_CACHES)[number] => row in DASHES;
const colourOf = (row: Row): string =>
  isIdeal(row)
    ? 'var(--ink)'
    : shardColour([0, 2, 3, 4, 1, 5, 6, 7, 8, 9][policiesOf(ENGINE_WITH_LRM).indexOf(row)]);

/** The policies, each a run of the engine, and three ideal caches, on the same requests. */
export default function Policies(): ReactElement {
  const text = useText(EVICTION_TEXT);
  const memory = useMemory();
  const { engine, nodes = {} } = useFrame((frame) => frame.scenario.topology);
  const policies = policiesOf(engine, ...Object.values(nodes).map((node) => node.engine ?? engine));
  const { areThere, add } = usePolicyVariants(policies);
  const hasLimit = useFrame(({ scenario }) => limitsMemory(scenario));
  // With a limit and no answer, the first answer is still on its way.
  if (!memory) return <p className="policies-empty muted">{!hasLimit && text.noLimit}</p>;
  if (areThere) return <Comparison node={memory.node} rows={[...policies, ...IDEAL_CACHES]} />;
  return (
    <p className="policies-empty">
      <button className="button primary" onClick={add}>
        {text.runAll}
      </button>
    </p>
  );
}

function useHitRatios(row: Row, node: string): HitRatios | undefined {
  const stepMs = useSpanMs() / POINTS;
  const query = { node, stepMs, windowMs: SMOOTHING * stepMs, of: isIdeal(row) ? row : ('engine' as const) };
  return useProbe('hits', query, isIdeal(row) ? undefined : row);
}

function Comparison({ node, rows }: { node: string; rows: Row[] }): ReactElement {
  const text = useText(EVICTION_TEXT);
  const [drawn, setDrawn] = useKept<Row[]>('eviction.drawn', ['allkeys-lru', 'allkeys-lfu', 'optimum']);
  const recentSeconds = ((useSpanMs() / POINTS) * SMOOTHING) / 1000;
  const toggle = (row: Row): void =>
    setDrawn(drawn.includes(row) ? drawn.filter((each) => each !== row) : [...drawn, row]);
  return (
    <div className="policies">
      <Part name="chart">
        <Chart rows={drawn.filter((row) => rows.includes(row))} node={node} />
      </Part>
      <Part name="table">
        <div className="policies-table">
          <table>
            <thead>
              <tr>
                <th>{text.hitRatio}</th>
                <th colSpan={2}>{text.ofLate(Number(recentSeconds.toFixed(1)))}</th>
                <th>{text.overall}</th>
              </tr>
            </thead>
            <tbody>
              {rows.map((row) => (
                <PolicyRow
                  key={row}
                  row={row}
                  node={node}
                  isDrawn={drawn.includes(row)}
                  onToggle={() => toggle(row)}
                />
              ))}
            </tbody>
          </table>
        </div>
      </Part>
    </div>
  );
}

const percent = (ratio: number | undefined): string => (ratio === undefined ? '…' : formatFineShare(ratio));

function PolicyRow({
  row,
  node,
  isDrawn,
  onToggle,
}: {
  row: Row;
  node: string;
  isDrawn: boolean;
  onToggle: () => void;
}): ReactElement {
  const { idealCaches } = useText(EVICTION_TEXT);
  const { recent, overall } = useHitRatios(row, node) ?? {};
  return (
    <tr style={{ '--hue': colourOf(row) } as CSSProperties} data-ideal={isIdeal(row)}>
      <th scope="row">
        <label>
          <input type="checkbox" checked={isDrawn} onChange={onToggle} />
          {isIdeal(row) ? idealCaches[row] : row}
        </label>
      </th>
      <td className="policies-bar">
        <span style={{ scale: `${recent || 0} 1` }} />
      </td>
      <td>
        <b>{percent(recent)}</b>
      </td>
      <td>{percent(overall)}</td>
    </tr>
  );
}

function Chart({ rows, node }: { rows: Row[]; node: string }): ReactElement {
  const text = useText(EVICTION_TEXT);
  const box = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(box);
  const spanMs = useSpanMs();
  const x = scaleLinear([0, spanMs], [48, width - 20]);
  const y = scaleLinear([0, 1], [height - 22, 32]);
  return (
    <div className="policies-chart" ref={box}>
      <svg role="img" aria-label={text.hitRatio}>
        {[0, 0.25, 0.5, 0.75, 1].map((ratio) => (
          <g key={ratio} transform={`translate(0,${y(ratio)})`}>
            <line x1={x(0)} x2={x(spanMs)} />
            <text x={x(0) - 5} y={4} textAnchor="end">
              {ratio * 100}%
            </text>
          </g>
        ))}
        {timeTicks(spanMs, width).map(({ atMs, label }) => (
          <text key={atMs} x={x(atMs)} y={y(0) + 17} textAnchor="middle">
            {label}
          </text>
        ))}
        <text y={14}>{text.hint}</text>
        {rows.map((row, index) => (
          <Trace
            key={row}
            {...{ row, node, x, y }}
            labelAt={[x(spanMs) - LABEL_PX, y(0) - (rows.length - index - 0.2) * LINE_PX]}
          />
        ))}
      </svg>
    </div>
  );
}

interface TraceProps {
  row: Row;
  node: string;
  x: (ms: number) => number;
  y: (ratio: number) => number;
  /** The curves run too close together to be labelled where they lie. */
  labelAt: [x: number, y: number];
}

function Trace({ row, node, x, y, labelAt }: TraceProps): ReactElement {
  const { idealCaches } = useText(EVICTION_TEXT);
  const points = useHitRatios(row, node)?.points ?? [];
  const path = line(
    ([atMs]) => x(atMs),
    ([, ratio]) => y(ratio),
  ).defined(([, ratio]) => !Number.isNaN(ratio));
  return (
    <g className="policies-trace" style={{ '--hue': colourOf(row) } as CSSProperties}>
      <path
        d={`${path(points) ?? ''}M${labelAt.join()}h20`}
        strokeDasharray={isIdeal(row) ? DASHES[row] : undefined}
      />
      <text x={labelAt[0] + 26} y={labelAt[1] + 5}>
        {isIdeal(row) ? idealCaches[row] : row}
      </text>
    </g>
  );
}
