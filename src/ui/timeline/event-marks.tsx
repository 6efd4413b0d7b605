import { bisector } from 'd3';
import type { ReactElement } from 'react';
import type { LabEvent } from '../../lab/history/events.ts';
import type { Step } from '../../lab/scenario/action-schema.ts';
import { formatDuration } from '../common/format.ts';
import { useFrame } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { TIMELINE_TEXT } from './text.ts';
import type { TimeScale } from './time-axis.ts';

const FEW_MARKS = 50;
const DOT_PX = 8;
const CHARACTER_PX = 6.6;
const WIDE_CHARACTER_PX = 12;
const LABEL_GAP_PX = 8;

const MILESTONES: LabEvent['kind'][] = [
  'sdown',
  'elected',
  'promoted',
  'demoted',
  'notElected',
  'noGoodReplica',
  'pfail',
  'fail',
  'won',
  'yielded',
  'fullSyncDone',
  'saturated',
  'tilt',
  'lockOverlap',
  'lockStuck',
  'lostUpdate',
  'fenced',
];

const MOST_STEPS_TO_COME = 200;
const NO_STEPS: Step[] = [];
const byTime = bisector((step: Step) => step.at);

interface Mark {
  atMs: number;
  label: string | undefined;
  /** Where labels collide, the lower rank wins. */
  rank: number;
  /** Absent for a step that is yet to come. */
  tone?: LabEvent['tone'];
}

interface Placed extends Mark {
  left: number;
  right: number;
}

function stepLabel(step: Step): string | undefined {
  if ('cli' in step) return /--cluster\s+(\S+)/.exec(step.cli)?.[1] ?? 'redis-cli';
  const [verb, subject] = Object.entries(step).find(([field]) => field !== 'at') ?? [];
  return typeof subject === 'string' && subject.length < 8 && subject !== 'all' ? `${verb} ${subject}` : verb;
}

/** The steps that the simulation has not reached. */
function useStepsToCome(): Step[] {
  const steps = useFrame(({ kept }) => kept.recording.steps ?? NO_STEPS);
  const first = useFrame(({ endMs }) => byTime.right(steps, endMs));
  return steps.slice(first, first + MOST_STEPS_TO_COME);
}

/**
 * A mark for each piece of news, and a hollow one for each step yet to come. The first step past the
 * end of the axis stands at that end. Actions are labelled first, then outcomes, as far as there is room.
 */
export function EventMarks({ x, y }: { x: TimeScale; y: number }): ReactElement {
  const text = useText(TIMELINE_TEXT);
  const events = useFrame((frame) => frame.events);
  const toCome = useStepsToCome();
  const { spanMs } = x;
  const beyond = toCome.find(({ at }) => at > spanMs);
  const marks: Mark[] = [
    ...events.map(({ atMs, step, kind, tone }) => ({
      atMs,
      tone,
      label:
        kind === 'action'
          ? step && stepLabel(step)
          : MILESTONES.includes(kind)
            ? text.marks[kind]
            : undefined,
      rank: step ? 0 : tone === 'recovery' ? 1 : 2,
    })),
    ...toCome
      .filter(({ at }) => at <= spanMs)
      .map((step) => ({ atMs: step.at, label: stepLabel(step), rank: 3 })),
    ...(beyond
      ? [
          {
            atMs: spanMs,
            label: `${text.toCome(stepLabel(beyond) ?? '', formatDuration(beyond.at))} →`,
            rank: 3,
          },
        ]
      : []),
  ];
  return (
    <g className="event-marks">
      {visibleAmong(marks, x).map(({ atMs, tone, label }, index) => (
        <circle
          key={index}
          data-tone={tone}
          data-to-come={!tone || undefined}
          cx={x(atMs)}
          cy={y}
          r={tone ? (label ? 5 : 3) : 4}
        />
      ))}
      {placeLabels(marks, x).map(({ tone, label, left, right }) => (
        <text
          key={left}
          data-tone={tone}
          data-to-come={!tone || undefined}
          x={(left + right) / 2}
          y={y - 9}
          textAnchor="middle"
        >
          {label}
        </text>
      ))}
    </g>
  );
}

/** In a long run the dots would merge into a smear, so of those that are alike and overlap, only the last is drawn. */
function visibleAmong(marks: readonly Mark[], x: TimeScale): readonly Mark[] {
  if (marks.length <= FEW_MARKS) return marks;
  const byPlace = new Map(
    marks.map((mark) => [`${Math.floor(x(mark.atMs) / DOT_PX)} ${!mark.label} ${mark.tone}`, mark]),
  );
  const uppermost = new Set(byPlace.values());
  return marks.filter((mark) => uppermost.has(mark));
}

function placeLabels(marks: readonly Mark[], x: TimeScale): Placed[] {
  const placed: Placed[] = [];
  const [first, last] = [x(0), x(x.spanMs)];
  for (const mark of marks.toSorted((a, b) => a.rank - b.rank)) {
    if (!mark.label) continue;
    const wideCount = mark.label.match(/\p{Script=Han}/gu)?.length ?? 0;
    const width = wideCount * WIDE_CHARACTER_PX + (mark.label.length - wideCount) * CHARACTER_PX;
    const left = [0.5, 0.95, 0.05]
      .map((anchor) => x(mark.atMs) - width * anchor)
      .find(
        (at) =>
          at > first - 30 &&
          at + width < last + 12 &&
          placed.every((other) => at > other.right + LABEL_GAP_PX || at + width < other.left - LABEL_GAP_PX),
      );
    if (left !== undefined) placed.push({ ...mark, left, right: left + width });
  }
  return placed;
}
