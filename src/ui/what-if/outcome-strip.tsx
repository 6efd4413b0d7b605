import { pairs, scaleLinear } from 'd3';
import type { ReactElement } from 'react';
import type { Outcome } from '../../lab/probes/what-if.ts';
import { formatCount, formatDuration, plural } from '../common/format.ts';
import { useFrame, useLab, useNow, useProbe } from '../state/hooks.ts';
import { defineText, useText } from '../text/text.ts';

const TEXT = defineText({
  en: {
    outageMs: (_: number) => 'outage',
    lostWrites: (count: number) => `${plural(count, 'write', 'writes')} lost`,
    appliedTwice: (_: number) => 'applied twice',
    unknown: 'The outage is unknown, as the lab cannot see the calls of one client.',
    queries: (count: number) => `database ${plural(count, 'query', 'queries')}`,
    lostUpdates: (count: number) => `${plural(count, 'update', 'updates')} lost`,
    soFar: 'outage so far',
    shorter: (by: string) => `${by} shorter`,
    longer: (by: string) => `${by} longer`,
    fewer: (by: string) => `${by} fewer`,
    more: (by: string) => `${by} more`,
    noClient: 'No client has made a request, so there is no outage to measure.',
    noHarm: 'No outage and no lost write so far.',
    served: 'served',
    failing: 'failing',
    bar: 'Red marks when requests failed',
  },
  zh: {
    outageMs: () => '中断',
    lostWrites: () => '次写入丢失',
    appliedTwice: () => '次写入重复执行',
    unknown: '实验室看不到某个客户端的调用，所以中断时长未知。',
    queries: () => '次数据库查询',
    lostUpdates: () => '次更新丢失',
    soFar: '中断仍在持续',
    shorter: (by) => `短 ${by}`,
    longer: (by) => `长 ${by}`,
    fewer: (by) => `少 ${by}`,
    more: (by) => `多 ${by}`,
    noClient: '还没有客户端发出请求，所以无从测量中断。',
    noHarm: '到目前为止没有中断，也没有写入丢失。',
    served: '正常',
    failing: '失败',
    bar: '红色表示请求失败的时段',
  },
});

const FIGURES = ['outageMs', 'lostWrites', 'appliedTwice', 'queries', 'lostUpdates'] as const;
type FigureName = (typeof FIGURES)[number];

/** The axis starts a little before the first outage. It doubles when full, so that marks seldom move. */
const LEAD_MS = 1000;
const SHORTEST_AXIS_MS = 10_000;
/** No screen has room for a word in less of the axis than this. */
const NARROWEST_LABELLED_PERCENT = 5;

interface OutcomeStripProps {
  variant: string;
  /** Whether it stands under the variant, whose figures are held against the main run's. */
  isVariant: boolean;
}

/**
 * What one of two runs has come to. Under the stage, that is its outage and lost writes, and both bars have the
 * same time axis. Any other picture has a subject of its own, so it gets only the figures that either run has.
 */
export function OutcomeStrip({ variant, isVariant }: OutcomeStripProps): ReactElement | undefined {
  const text = useText(TEXT);
  const ofMain = useProbe('outcome', {});
  const ofVariant = useProbe('outcome', {}, variant);
  const hasClients = useFrame(({ members }) => members.some(({ role }) => role === 'client'));
  const isStage = useLab(({ view }) => view === 'topology');
  const [own, base] = isVariant ? [ofVariant, ofMain] : [ofMain, undefined];
  const names = FIGURES.filter(
    (name) => own?.[name] !== undefined && (isStage || ofMain?.[name] || ofVariant?.[name]),
  );
  if (!isStage && !hasClients && names.length === 0) return undefined;
  const remark = own?.hasUnobserved
    ? text.unknown
    : isStage
      ? own?.outageMs === undefined && text.noClient
      : names.length === 0 && text.noHarm;
  return (
    <div className="outcome-strip" data-bar={isStage && hasClients}>
      {own && remark && <p className="muted">{remark}</p>}
      {isStage && own?.outageMs !== undefined && (
        <OutageBar own={own.outages} all={[ofMain, ofVariant].flatMap((each) => each?.outages ?? [])} />
      )}
      {own && names.map((name) => <Figure key={name} name={name} outcome={own} base={base} />)}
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
  base: Outcome | undefined;
}): ReactElement {
  const text = useText(TEXT);
  const value = outcome[name] ?? 0;
  const isTime = name === 'outageMs';
  const format = isTime ? (ms: number): string => (ms === 0 ? '0\u00a0s' : formatDuration(ms)) : formatCount;
  const [better, worse] = isTime ? [text.shorter, text.longer] : [text.fewer, text.more];
  const other = base?.[name] ?? value;
  const gain = format(other) === format(value) ? 0 : other - value;
  // A database that is down gets no queries, so fewer is no sign of better once requests have failed.
  const isJudged = name !== 'queries' || !(outcome.outageMs || base?.outageMs);
  const goesOn = isTime && outcome.outages.at(-1)?.isOver === false;
  return (
    <p className="outcome-figure" data-outcome={name}>
      <b data-tone={value > 0 && name !== 'queries' ? 'fault' : undefined}>{format(value)}</b>{' '}
      <span>{goesOn ? text.soFar : text[name](value)}</span>{' '}
      {gain !== 0 && (
        <em data-tone={!isJudged ? 'plain' : gain > 0 ? 'recovery' : 'fault'}>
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
  const startMs = Math.floor(Math.max(0, firstMs - LEAD_MS) / 1000) * 1000;
  const doublings = Math.max(0, Math.ceil(Math.log2(Math.max(1, lastMs - startMs) / SHORTEST_AXIS_MS)));
  const endMs = startMs + SHORTEST_AXIS_MS * 2 ** doublings;
  const x = scaleLinear([startMs, endMs], [0, 100]).clamp(true);
  const edges = [startMs, ...own.flatMap((outage) => [outage.fromMs, outage.toMs])];
  // An outage that goes on ends at the last sample, which is a little before the playhead.
  if (own.at(-1)?.isOver !== false) edges.push(Math.max(nowMs, edges[edges.length - 1]));
  return (
    <div className="outage-axis" role="img" aria-label={text.bar}>
      <span>{`${formatCount(startMs / 1000)}\u00a0s`}</span>
      <div>
        {pairs(edges).map(([leftMs, rightMs], index) => (
          <span
            key={index}
            data-outage={index % 2 === 1}
            style={{ left: `${x(leftMs)}%`, width: `${x(rightMs) - x(leftMs)}%` }}
          >
            {x(rightMs) - x(leftMs) > NARROWEST_LABELLED_PERCENT && (
              <span>{index % 2 === 1 ? text.failing : text.served}</span>
            )}
          </span>
        ))}
      </div>
      <span>{`${formatCount(endMs / 1000)}\u00a0s`}</span>
    </div>
  );
}
