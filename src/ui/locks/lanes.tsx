import { scaleLinear, sum } from 'd3';
import { type ReactElement, useRef } from 'react';
import type { LockState, LockStory, WorkerState } from '../../lab/probes/locks.ts';
import { formatDuration } from '../common/format.ts';
import { useSize } from '../common/use-size.ts';
import { useController, useLab } from '../state/hooks.ts';
import { ROLE_TEXT } from '../text/roles.ts';
import { useText } from '../text/text.ts';
import { ServerLane, StoreLane, WorkerLane } from './lane-marks.tsx';
import { spacedOut, spansOf, workerColour } from './spans.ts';
import { LOCKS_TEXT, type LocksText } from './text.ts';

/** The least height of each kind of lane. They grow together to fill the box. */
const LANE_PX = { server: 18, worker: 40, store: 44 };
const MOST_GROWTH = 2.2;
const LABEL_PX = 92;
const AXIS_PX = 18;
/** Above the workers, for the words on an overlap. */
const BANNER_PX = 20;
const MOST_SERVERS = 5;

interface Lane {
  name: string;
  kind: keyof typeof LANE_PX;
  top: number;
  height: number;
}

function lanesOf({ states }: LockStory, heightPx: number): Lane[] {
  const { workers } = states[0];
  const copies = states.flatMap((state) => state.copies);
  const all = new Set(copies.map(({ node }) => node));
  const hasLed = (name: string): boolean =>
    copies.some(({ node, isRightful }) => node === name && isRightful);
  const servers = [...all].filter((name) => all.size <= MOST_SERVERS || hasLed(name));
  const rows: Pick<Lane, 'name' | 'kind'>[] = [
    ...servers.map((name) => ({ name, kind: 'server' as const })),
    ...workers.map(({ name }) => ({ name, kind: 'worker' as const })),
    { name: 'store', kind: 'store' },
  ];
  const room = (heightPx - AXIS_PX - BANNER_PX) / sum(rows, ({ kind }) => LANE_PX[kind]);
  const growth = Math.min(MOST_GROWTH, Math.max(1, room));
  const offsetOf = (index: number): number => sum(rows.slice(0, index), ({ kind }) => LANE_PX[kind] * growth);
  return rows.map((row, index) => ({
    ...row,
    top: offsetOf(index) + (row.kind === 'server' ? 0 : BANNER_PX),
    height: LANE_PX[row.kind] * growth - (row.kind === 'server' ? 3 : 7),
  }));
}

/** Redis above, the workers in the middle, and the store that they protect below. */
export function Lanes({ story }: { story: LockStory }): ReactElement {
  const text = useText(LOCKS_TEXT);
  const box = useRef<HTMLDivElement>(null);
  const size = useSize(box);
  const lanes = lanesOf(story, size.height);
  const x = scaleLinear([story.fromMs, story.toMs], [LABEL_PX, Math.max(LABEL_PX + 1, size.width - 14)]);
  const bottomOf = (name: string): number => {
    const lane = lanes.find((each) => each.name === name);
    return lane ? lane.top + lane.height : 0;
  };
  const [top, bottom] = [lanes.find(({ kind }) => kind === 'worker')?.top ?? 0, bottomOf('store')];
  const alarms = spansOf(story, (state) =>
    state.overlapping ? 'overlap' : state.isStuck ? 'stuck' : undefined,
  );
  const labelled = spacedOut(alarms, ({ fromMs }) => x(fromMs), LABEL_PX);
  const holdersDuring = (fromMs: number, toMs: number): number =>
    Math.max(
      2,
      ...story.states.map((state) => (state.atMs >= fromMs && state.atMs < toMs && state.overlapping) || 0),
    );
  return (
    <div className="lock-lanes" ref={box}>
      <svg role="img" aria-label={text.lanes} height={Math.floor(bottom + AXIS_PX + 6)}>
        {x.ticks(size.width / 100).map((ms) => (
          <g key={ms} className="lock-tick" transform={`translate(${x(ms)})`}>
            <line y2={bottom + 4} />
            <text y={bottom + AXIS_PX}>{ms / 1000}&nbsp;s</text>
          </g>
        ))}
        {alarms.map(({ fromMs, toMs, value }, index) => (
          <g key={fromMs} className="lock-alarm" data-tone="fault">
            <rect
              x={x(fromMs)}
              y={top - 3}
              width={Math.max(2, x(toMs) - x(fromMs))}
              height={(lanes.at(-1)?.top ?? 0) - top}
            />
            {labelled.includes(alarms[index]) && (
              <text x={x(fromMs)} y={top - 7}>
                {value === 'stuck' ? text.stuck : text.holders(holdersDuring(fromMs, toMs))}
              </text>
            )}
          </g>
        ))}
        <line className="lock-now" x1={x(story.nowMs)} x2={x(story.nowMs)} y2={bottom + 4} />
        {lanes.map(({ kind, ...lane }) => {
          const Marks = { server: ServerLane, worker: WorkerLane, store: StoreLane }[kind];
          return <Marks key={lane.name} {...lane} story={story} x={x} bottomOf={bottomOf} />;
        })}
      </svg>
      {lanes.map((lane) => (
        <LaneLabel key={lane.name} lane={lane} story={story} />
      ))}
    </div>
  );
}

/** Choosing one points the fault buttons at it. */
function LaneLabel({
  lane: { name, kind, top, height },
  story,
}: {
  lane: Lane;
  story: LockStory;
}): ReactElement {
  const text = useText(LOCKS_TEXT);
  const roles = useText(ROLE_TEXT);
  const { store } = useController();
  const isSelected = useLab((state) => state.selected === name);
  const state = story.states.at(-1) as LockState;
  const worker = state.workers.find((each) => each.name === name);
  const role = state.copies.find(({ node }) => node === name)?.role;
  const ofServer = role && { ...text.phases, ...roles }[role];
  const [status, tone] = worker
    ? statusOf(worker, story.nowMs, text)
    : [kind === 'store' ? text.value(state.value) : ofServer];
  return (
    <button
      className="lock-label"
      style={{ top, height, width: LABEL_PX - 4 }}
      data-kind={kind}
      data-tone={tone}
      aria-pressed={isSelected}
      onClick={() => store.setState({ selected: isSelected ? undefined : name })}
    >
      <b style={{ color: worker && workerColour(name) }}>
        {name} {worker?.isReader && <small>{text.reader}</small>}
      </b>
      <span className={tone ? 'toned' : 'muted'}>{status}</span>
    </button>
  );
}

function statusOf(
  { phase, leaseEndMs, stoppage }: WorkerState,
  nowMs: number,
  text: LocksText,
): [string, string?] {
  if (phase !== 'holding') return stoppage ? [text.stoppages[stoppage], 'suspicion'] : [text.phases[phase]];
  if (leaseEndMs === undefined) return [text.noLease, 'fault'];
  return [
    leaseEndMs === null ? text.noExpiry : text.leaseLeft(formatDuration(Math.max(0, leaseEndMs - nowMs))),
    'vote',
  ];
}
