import type { ScaleLinear } from 'd3';
import type { CSSProperties, ReactElement } from 'react';
import type { Copy } from '../../lab/locks/copies.ts';
import type { LockState, LockStory } from '../../lab/probes/locks.ts';
import { useText } from '../text/text.ts';
import { spacedOut, type Span, spansOf, workerColour } from './spans.ts';
import { LOCKS_TEXT } from './text.ts';

export interface LaneProps {
  story: LockStory;
  name: string;
  x: ScaleLinear<number, number>;
  top: number;
  height: number;
}

const CHARACTER_PX = 7;

const hued = (owner: string): CSSProperties => ({ '--hue': workerColour(owner) }) as CSSProperties;

function boxOf({ x, top, height }: LaneProps, { fromMs, toMs }: Span<unknown>): Record<string, number> {
  return { x: x(fromMs), y: top, width: Math.max(1, x(toMs) - x(fromMs)), height };
}

/** A lease that ends at `endMs`, draining from a full lane to nothing. */
function Lease({
  lane,
  span,
  endMs,
}: {
  lane: LaneProps;
  span: Span<unknown>;
  endMs: number | null;
}): ReactElement {
  const { x, top, height, story } = lane;
  const toMs = Math.min(span.toMs, endMs ?? Infinity);
  const yAt = (ms: number): number =>
    top + height * (1 - (endMs === null ? 1 : Math.min(1, Math.max(0, endMs - ms) / story.settings.leaseMs)));
  const [left, right, bottom] = [x(span.fromMs), x(Math.max(span.fromMs, toMs)), top + height];
  return (
    <path
      className="lock-lease"
      d={`M${left},${bottom}V${yAt(span.fromMs)}L${right},${yAt(toMs)}V${bottom}Z`}
    />
  );
}

/** Words at the start of a span, if they fit. */
function Caption({
  lane,
  span,
  y,
  children,
}: {
  lane: LaneProps;
  span: Span<unknown>;
  y: number;
  children: string;
}): ReactElement | null {
  const widthPx = children.replace(/[^ -~]/g, 'xx').length * CHARACTER_PX;
  if (lane.x(span.toMs) - lane.x(span.fromMs) < widthPx + 4) return null;
  return (
    <text x={lane.x(span.fromMs) + 4} y={y}>
      {children}
    </text>
  );
}

/** The box is what the worker believes; the wedge in it is what Redis would back. */
export function WorkerLane(lane: LaneProps): ReactElement {
  const text = useText(LOCKS_TEXT);
  const { story, name, x, top, height } = lane;
  const index = story.states[0].workers.findIndex((worker) => worker.name === name);
  const phases = spansOf(story, ({ workers }) => workers[index].phase);
  const inPhase = (phase: string): Span<string>[] => phases.filter(({ value }) => value === phase);
  const leases = spansOf(story, ({ workers }) =>
    workers[index].phase === 'holding' ? workers[index].leaseEndMs : undefined,
  );
  const troubles = spansOf(story, ({ workers }) => workers[index].stoppage);
  const middle = top + height / 2;
  const tokenIn = ({ fromMs, toMs }: Span<unknown>): string => {
    const token = story.accesses.find(
      ({ worker, atMs }) => worker === name && atMs >= fromMs && atMs <= toMs,
    )?.token;
    return token === undefined ? '' : text.token(token);
  };
  return (
    <g style={hued(name)}>
      {inPhase('waiting').map(({ fromMs, toMs }) => (
        <line key={fromMs} className="lock-wait" x1={x(fromMs)} x2={x(toMs)} y1={middle} y2={middle} />
      ))}
      {leases.map((span) => (
        <Lease key={span.fromMs} lane={lane} span={span} endMs={span.value} />
      ))}
      {troubles.map((span) => (
        <g key={span.fromMs} className="lock-trouble">
          <rect {...boxOf(lane, span)} height={16} />
          <Caption lane={lane} span={span} y={top + 12}>
            {text.stoppages[span.value]}
          </Caption>
        </g>
      ))}
      {inPhase('holding').map((span) => (
        <g key={span.fromMs}>
          <rect className="lock-belief" rx={3} {...boxOf(lane, span)} />
          <Caption lane={lane} span={span} y={top + height - 5}>
            {tokenIn(span)}
          </Caption>
        </g>
      ))}
      {inPhase('down').map((span) => (
        <Down key={span.fromMs} lane={lane} span={span} />
      ))}
    </g>
  );
}

function Down({ lane, span }: { lane: LaneProps; span: Span<unknown> }): ReactElement {
  const { phases } = useText(LOCKS_TEXT);
  return (
    <g data-tone="fault">
      <rect className="lock-down" {...boxOf(lane, span)} />
      <Caption lane={lane} span={span} y={lane.top + lane.height / 2 + 4}>{`× ${phases.down}`}</Caption>
    </g>
  );
}

/** Whose lock that server has, and for how much longer. */
export function ServerLane(lane: LaneProps): ReactElement {
  const { story, name, top, height } = lane;
  const copyIn = ({ copies }: LockState): Copy | undefined => copies.find(({ node }) => node === name);
  const leases = spansOf(story, (state) => {
    const { owners = [], expiresMs = null } = copyIn(state) ?? {};
    return owners.length > 0 ? { owner: owners[0], expiresMs } : undefined;
  });
  const owners = spansOf(story, (state) =>
    copyIn(state)
      ?.owners.map((owner) => owner.split(':')[0])
      .join(' '),
  );
  const downs = spansOf(story, (state) => ['down', 'gone'].includes(copyIn(state)?.role ?? '') || undefined);
  return (
    <g>
      {leases.map((span) => (
        <g key={span.fromMs} style={hued(span.value.owner)}>
          <Lease lane={lane} span={span} endMs={span.value.expiresMs} />
        </g>
      ))}
      {owners.map((span) => (
        <Caption key={span.fromMs} lane={lane} span={span} y={top + height - 3}>
          {span.value}
        </Caption>
      ))}
      {downs.map((span) => (
        <Down key={span.fromMs} lane={lane} span={span} />
      ))}
    </g>
  );
}

/** Each write with the value that it left, on a thread from the worker that sent it. */
export function StoreLane({
  story,
  x,
  top,
  bottomOf,
}: LaneProps & { bottomOf: (worker: string) => number }): ReactElement {
  const { judgements } = useText(LOCKS_TEXT);
  const shown = story.accesses.filter(({ kind, judgement }) => kind === 'write' || judgement !== 'ok');
  const y = top + 11;
  const labelled = spacedOut(
    shown.filter(({ judgement }) => judgement !== 'ok'),
    ({ atMs }) => x(atMs),
    10 * CHARACTER_PX,
  ).map(({ atMs }) => atMs);
  return (
    <g>
      {shown.map(({ atMs, worker, judgement, contents }) => (
        <g
          key={`${atMs}/${worker}`}
          className="lock-access"
          style={hued(worker)}
          data-tone={{ ok: undefined, lost: 'fault', torn: 'fault', fenced: 'recovery' }[judgement]}
          transform={`translate(${x(atMs)})`}
        >
          <line y1={bottomOf(worker)} y2={y} />
          <circle cy={y} r={10} />
          <text y={y + 4}>{judgement === 'fenced' ? '×' : contents.value < 1000 ? contents.value : '…'}</text>
          {judgement !== 'ok' && labelled.includes(atMs) && <text y={y + 24}>{judgements[judgement]}</text>}
        </g>
      ))}
    </g>
  );
}
