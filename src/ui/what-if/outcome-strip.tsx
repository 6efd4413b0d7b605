import { scaleLinear } from 'd3';
import type { ReactElement } from 'react';
import type { Outcome } from '../../lab/probes/what-if.ts';
import { formatCount, formatDuration, plural } from '../common/format.ts';
import { useNow, useProbe } from '../state/hooks.ts';
import { defineText, useText } from '../text/text.ts';

const TEXT = defineText({
  en: {
    outageMs: (_: number) => 'outage',
    lostWrites: (count: number) => `${plural(count, 'write', 'writes')} lost`,
    queries: (count: number) => `database ${plural(count, 'query', 'queries')}`,
    lostUpdates: (count: number) => `${plural(count, 'update', 'updates')} lost`,
    soFar: 'outage so far',
    shorter: (by: string) => `${by} shorter`,
    longer: (by: string) => `${by} longer`,
    fewer: (by: string) => `${by} fewer`,
    more: (by: string) => `${by} more`,
    noClient: 'No client has made a request, so there is no outage to measure.',
    bar: 'Red marks when requests failed',
  },
  zh: {
    outageMs: () => '中断',
    lostWrites: () => '丢失的写入',
    queries: () => '数据库查询',
    lostUpdates: () => '丢失的更新',
    soFar: '中断仍在持续',
    shorter: (by) => `短 ${by}`,
    longer: (by) => `长 ${by}`,
    fewer: (by) => `少 ${by}`,
    more: (by) => `多 ${by}`,
    noClient: '还没有客户端发出请求，所以无从测量中断。',
    bar: '红色表示请求失败的时段',
  },
});

type FigureName = 'outageMs' | 'lostWrites' | 'queries' | 'lostUpdates';

const SHORTEST_AXIS_MS = 10_000;
const TICKS = 3;

interface OutcomeStripProps {
  variant: string;
  /** Whether it stands under the variant, whose figures are held against the main run's. */
  isVariant: boolean;
}

/** The outage and the lost writes of one of two runs. Both strips have the same time axis. */
export function OutcomeStrip({ variant, isVariant }: OutcomeStripProps): ReactElement {
  const text = useText(TEXT);
  const ofMain = useProbe('outcome', {});
  const ofVariant = useProbe('outcome', {}, variant);
  const [own, base] = isVariant ? [ofVariant, ofMain] : [ofMain, undefined];
  const figure = (name: FigureName): ReactElement | undefined =>
    own?.[name] === undefined ? undefined : <Figure name={name} outcome={own} base={base?.[name]} />;
  return (
    <div className="outcome-strip">
      {figure('outageMs')}
      {own &&
        (own.outageMs === undefined ? (
          <p className="muted">{text.noClient}</p>
        ) : (
          <OutageBar own={own.outages} all={[ofMain, ofVariant].flatMap((each) => each?.outages ?? [])} />
        ))}
      {figure('lostWrites')}
      {figure('queries')}
      {figure('lostUpdates')}
    </div>
  );
}

function Figure({
  name,
  outcome,
  base,
}: {
  name: FigureName;
  outcome: Outcome;
  base?: number;
}): ReactElement {
  const text = useText(TEXT);
  const value = outcome[name] ?? 0;
  const isTime = name === 'outageMs';
  const format = isTime ? (ms: number): string => (ms === 0 ? '0\u00a0s' : formatDuration(ms)) : formatCount;
  const [better, worse] = isTime ? [text.shorter, text.longer] : [text.fewer, text.more];
  const gain = base === undefined || format(base) === format(value) ? 0 : base - value;
  const goesOn = isTime && outcome.outages.at(-1)?.isOver === false;
  return (
    <p className="outcome-figure" data-figure={name}>
      <b data-tone={value > 0 && name !== 'queries' ? 'fault' : undefined}>{format(value)}</b>{' '}
      <span>{goesOn ? text.soFar : text[name](value)}</span>{' '}
      {gain !== 0 && (
        <em data-tone={gain > 0 ? 'recovery' : 'fault'}>
          {(gain > 0 ? better : worse)(format(Math.abs(gain)))}
        </em>
      )}
    </p>
  );
}

/** The axis holds the outages of both runs, however long ago they were, or else the run so far. */
function OutageBar({ own, all }: Record<'own' | 'all', Outcome['outages']>): ReactElement {
  const text = useText(TEXT);
  const nowMs = useNow(100);
  const firstMs = all.length > 0 ? Math.min(...all.map(({ fromMs }) => fromMs)) : 0;
  const lastMs = all.length > 0 ? Math.max(...all.map(({ toMs }) => toMs)) : nowMs;
  const fromMs = Math.max(0, firstMs - (lastMs - firstMs > SHORTEST_AXIS_MS ? 0 : 500));
  const x = scaleLinear([fromMs, Math.max(lastMs, fromMs + SHORTEST_AXIS_MS * 0.7)], [0, 100])
    .nice(TICKS)
    .clamp(true);
  const span = (startMs: number, endMs: number): React.CSSProperties => ({
    left: `${x(startMs)}%`,
    width: `${x(endMs) - x(startMs)}%`,
  });
  const [startMs, endMs] = x.domain();
  return (
    <div className="outage-axis" role="img" aria-label={text.bar}>
      <div>
        <span style={span(0, nowMs)} />
        {own.map((outage) => (
          <span key={outage.fromMs} data-outage style={span(outage.fromMs, outage.toMs)} />
        ))}
      </div>
      <span>{`${formatCount(startMs / 1000)}\u00a0s`}</span>
      <span>{`${formatCount(endMs / 1000)}\u00a0s`}</span>
    </div>
  );
}
