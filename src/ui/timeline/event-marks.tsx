import type { ScaleLinear } from 'd3';
import type { ReactElement } from 'react';
import type { LabEvent } from '../../lab/history/events.ts';
import { useFrame } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { TIMELINE_TEXT } from './text.ts';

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

interface Placed {
  event: LabEvent;
  label: string;
  left: number;
  right: number;
}

/** A mark for each piece of news. Actions are labelled first, then outcomes, as far as there is room. */
export function EventMarks({ x, y }: { x: ScaleLinear<number, number>; y: number }): ReactElement {
  const { marks } = useText(TIMELINE_TEXT);
  const events = useFrame((frame) => frame.events);
  const labelOf = ({ step, kind }: LabEvent): string | undefined => {
    if (kind !== 'action') return MILESTONES.includes(kind) ? marks[kind] : undefined;
    if (step && 'cli' in step) return /--cluster\s+(\S+)/.exec(step.cli)?.[1] ?? 'redis-cli';
    const [verb, subject] = Object.entries(step ?? {}).find(([field]) => field !== 'at') ?? [];
    return typeof subject === 'string' && subject.length < 8 && subject !== 'all'
      ? `${verb} ${subject}`
      : verb;
  };
  const rank = ({ step, tone }: LabEvent): number => (step ? 0 : tone === 'recovery' ? 1 : 2);
  const placed: Placed[] = [];
  const [first, last] = x.range();
  for (const event of events.toSorted((a, b) => rank(a) - rank(b))) {
    const label = labelOf(event);
    if (!label) continue;
    const width = label.length * (/^[ -~]*$/.test(label) ? CHARACTER_PX : WIDE_CHARACTER_PX);
    const left = [0.5, 0.95, 0.05]
      .map((anchor) => x(event.atMs) - width * anchor)
      .find(
        (at) =>
          at > first - 30 &&
          at + width < last + 12 &&
          placed.every((other) => at > other.right + LABEL_GAP_PX || at + width < other.left - LABEL_GAP_PX),
      );
    if (left !== undefined) placed.push({ event, label, left, right: left + width });
  }
  return (
    <g className="event-marks">
      {events.map((event, index) => (
        <circle key={index} data-tone={event.tone} cx={x(event.atMs)} cy={y} r={labelOf(event) ? 5 : 3} />
      ))}
      {placed.map(({ event, label, left, right }) => (
        <text key={left} data-tone={event.tone} x={(left + right) / 2} y={y - 9} textAnchor="middle">
          {label}
        </text>
      ))}
    </g>
  );
}
