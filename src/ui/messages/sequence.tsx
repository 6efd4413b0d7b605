import { rollup } from 'd3';
import { type CSSProperties, type ReactElement, useRef, useState } from 'react';
import type { LabEvent } from '../../lab/history/events.ts';
import type { MessageWeight } from '../../lab/history/message-kinds.ts';
import type { MessageMark } from '../../lab/history/messages.ts';
import { formatBareStep, formatDuration } from '../common/format.ts';
import { Named } from '../common/named.tsx';
import { useFollowEnd } from '../common/use-follow-end.ts';
import { useSize } from '../common/use-size.ts';
import { useSentence } from '../narration/use-sentence.ts';
import { KIND_TONES } from '../stage/message-tones.ts';
import { MESSAGE_TEXT } from '../stage/text.ts';
import { useController, useFrame, useLab, useProbe } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { TIMELINE_TEXT } from '../timeline/text.ts';
import { SEQUENCE_TEXT } from './text.ts';
import './messages.css';

const SPANS_MS = [10, 1000, 10_000, Number.MAX_SAFE_INTEGER];
const NARROWEST_LANE_PX = 50;
const TIME_COLUMN_PX = 84;
/** A silence this long is marked, as rows are in order and not to scale. */
const GAP_MS = 400;

/** A lane per member, and a row per message or event. */
export default function SequenceDiagram(): ReactElement {
  const text = useText(SEQUENCE_TEXT);
  const selected = useLab((state) => state.selected);
  const members = useFrame((frame) => frame.members);
  const [spanMs, setSpanMs] = useState(SPANS_MS[3]);
  const [shown, setShown] = useState({ routine: false, traffic: false, only: false });
  const weights: MessageWeight[] = [
    'decisive',
    'notable',
    ...(['routine', 'traffic'] as const).filter((weight) => shown[weight]),
  ];
  const { rows = [], omittedCount = 0 } =
    useProbe('sequence', { spanMs, weights, involving: shown.only ? selected : undefined }) ?? {};
  const follow = useFollowEnd<HTMLDivElement>(rows.at(-1)?.atMs);
  const root = useRef<HTMLDivElement>(null);
  const laneCount = Math.max(2, Math.floor((useSize(root).width - TIME_COLUMN_PX) / NARROWEST_LANE_PX));
  const lanes = lanesFor(
    members.map(({ name }) => name),
    rows,
    laneCount,
    text.others,
  );
  const laneOf = (name: string): number => (lanes.includes(name) ? lanes.indexOf(name) : lanes.length - 1);
  const toggle = (option: keyof typeof shown, label: string): ReactElement => (
    <label>
      <input
        type="checkbox"
        checked={shown[option]}
        onChange={({ target }) => setShown({ ...shown, [option]: target.checked })}
      />{' '}
      {label}
    </label>
  );
  return (
    <div
      ref={root}
      className="sequence"
      style={{ '--lanes': lanes.length, '--time-column': `${TIME_COLUMN_PX}px` } as CSSProperties}
    >
      <div className="sequence-options">
        <select
          className="field"
          aria-label={text.stretch}
          value={spanMs}
          onChange={({ target }) => setSpanMs(Number(target.value))}
        >
          {SPANS_MS.map((ms) => (
            <option key={ms} value={ms}>
              {ms === SPANS_MS[3] ? text.everything : text.last(formatDuration(ms))}
            </option>
          ))}
        </select>
        {toggle('routine', text.routine)}
        {toggle('traffic', text.traffic)}
        {selected && toggle('only', text.only(selected))}
      </div>
      <div {...follow} className="sequence-scroll" tabIndex={0}>
        <div className="sequence-row sequence-head">
          <span />
          <div>
            {lanes.map((name) => (
              <span key={name}>
                <Named>{name}</Named>
              </span>
            ))}
          </div>
        </div>
        {omittedCount > 0 && <p className="sequence-note muted">{text.omitted(omittedCount)}</p>}
        {rows.length === 0 && <p className="sequence-note muted">{text.empty}</p>}
        {rows.map((row, index) => (
          <div
            key={'id' in row ? row.id : `${row.atMs} ${row.kind} ${row.node}`}
            className="sequence-row"
            data-after-gap={index > 0 && row.atMs - rows[index - 1].atMs > GAP_MS}
          >
            <span className="muted">{(row.atMs / 1000).toFixed(4)}&nbsp;s</span>
            <div>
              {'id' in row ? (
                <Arrow message={row} from={laneOf(row.from)} to={laneOf(row.to)} />
              ) : (
                <Note
                  event={row}
                  lane={row.node === '' ? (lanes.length - 1) / 2 : laneOf(row.node)}
                  isAmongOthers={!lanes.includes(row.node)}
                />
              )}
            </div>
          </div>
        ))}
      </div>
    </div>
  );
}

/** Everyone if they fit; otherwise the busiest, and one lane for the rest. */
function lanesFor(
  names: readonly string[],
  rows: readonly (MessageMark | LabEvent)[],
  most: number,
  others: string,
): string[] {
  if (names.length <= most) return [...names];
  const mentions = rows.flatMap((row) => ('id' in row ? [row.from, row.to] : [row.node]));
  const counts = rollup(
    mentions,
    ({ length }) => length,
    (name) => name,
  );
  const busiest = names.toSorted((a, b) => (counts.get(b) ?? 0) - (counts.get(a) ?? 0)).slice(0, most - 1);
  return [...names.filter((name) => busiest.includes(name)), others];
}

function Arrow({ message, from, to }: { message: MessageMark; from: number; to: number }): ReactElement {
  const kinds = useText(MESSAGE_TEXT);
  const text = useText(SEQUENCE_TEXT);
  const { store } = useController();
  const isOpen = useLab(({ inspected }) => inspected === message.id);
  const { kind, weight, isReply, isBlocked } = message;
  const label =
    isReply && weight !== 'decisive' && kind !== 'moved' && kind !== 'ask'
      ? text.reply(kinds[kind])
      : kinds[kind];
  return (
    <button
      className="sequence-arrow"
      style={{ '--from': Math.min(from, to), '--span': Math.max(0.4, Math.abs(to - from)) } as CSSProperties}
      aria-label={`${message.from} → ${message.to}: ${label}`}
      aria-pressed={isOpen}
      data-tone={KIND_TONES[kind] ?? 'plain'}
      data-leftward={to < from}
      data-reply={isReply}
      data-blocked={isBlocked}
      onClick={() => store.setState({ inspected: message.id })}
    >
      <span>{isBlocked ? `× ${label}` : label}</span>
    </button>
  );
}

function Note({
  event,
  lane,
  isAmongOthers,
}: {
  event: LabEvent;
  lane: number;
  isAmongOthers: boolean;
}): ReactElement {
  const { marks } = useText(TIMELINE_TEXT);
  const sentence = useSentence()(event);
  return (
    <span
      className="sequence-event pill"
      style={{ '--from': lane } as CSSProperties}
      data-tone={event.tone}
      title={sentence}
    >
      {isAmongOthers && !event.step && `${event.node} `}
      {event.step ? formatBareStep(event.step) : marks[event.kind as Exclude<LabEvent['kind'], 'action'>]}
    </span>
  );
}
