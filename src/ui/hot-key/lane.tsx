import type { CSSProperties, ReactElement } from 'react';
import type { HotKeyAnswer, Lane } from '../../lab/probes/hot-key.ts';
import { formatDuration } from '../common/format.ts';
import { useText } from '../text/text.ts';
import { shardColour } from '../theme/palette.ts';
import { type LanePlace, pack, type Rect } from './layout.ts';
import { HOT_KEY_TEXT } from './text.ts';

interface LaneProps {
  lane: Lane;
  answer: HotKeyAnswer;
  place: LanePlace;
  em: number;
}

/** In em: a card this tall has a line for the hot key, and a lane this tall for its failures. */
const THREE_LINES = 4.3;
/** In em: a shorter road has a shorter label. */
const SENTENCE_ROOM = 19;
const PHRASE_ROOM = 12;
const FAILURES_ROOM = 7;
/** Roughly what a chip needs besides its key, and for each character of that. */
const CHIP_EM = 5.8;
const CHARACTER_EM = 0.58;

export function boxOf({ x, y, width, height }: Rect): CSSProperties {
  return { left: x, top: y, width, height };
}

/** One server: its card, how long it takes to answer, and the labels on its queue. */
export function LaneLabels({ lane, answer, place, em }: LaneProps): ReactElement {
  const text = useText(HOT_KEY_TEXT);
  const { name, role, status, keyCount, busyShare, failuresPerSecond, hotNames } = lane;
  const answerMs = status === 'up' ? lane.answerMs : undefined;
  const { hot, jam, attempt } = answer;
  const isJammed = jam?.server === name;
  const isNew = attempt?.kind === 'shard' && attempt.name === name && role === 'master';
  const copyCount = hotNames.filter((each) => each !== hot?.key).length;
  const [key] = hotNames;
  const fitsKey = place.card.width >= (CHIP_EM + CHARACTER_EM * (key?.length ?? 0)) * em;
  const serving =
    status === 'up' &&
    (copyCount > 0 ? text.servesCopies(copyCount) : key !== undefined && (fitsKey ? text.serves(key) : key));
  const isTall = place.card.height >= THREE_LINES * em;
  const isAsked = lane.queue.length > 0 || failuresPerSecond > 0;
  const hue = lane.shard === undefined || role === 'spare' ? 'var(--muted)' : shardColour(lane.shard);
  return (
    <div
      className="hot-key-lane"
      data-lane={name}
      data-jammed={isJammed || undefined}
      style={{ '--hue': hue } as CSSProperties}
    >
      <div
        className="hot-key-card"
        data-role={role}
        data-down={status !== 'up' || undefined}
        style={boxOf(place.card)}
      >
        <p>
          <b>{name}</b>
          <span>{text.roles[role]}</span>
          {keyCount !== undefined && <span className="hot-key-count">{text.keys(keyCount)}</span>}
        </p>
        <p className="hot-key-busy">
          {status === 'up' ? text.busy(busyShare) : status === 'paused' ? text.frozen : text.down}
          <i>
            <i style={{ width: `${status === 'up' ? busyShare * 100 : 0}%` }} />
          </i>
        </p>
        {isTall && (serving || isNew) && (
          <p className="hot-key-chip" data-hot={serving ? '' : undefined}>
            <span>{serving || text.justAdded}</span>
          </p>
        )}
      </div>
      <div className="hot-key-answer" style={boxOf(place.answer)}>
        {answerMs !== undefined && <b>{formatDuration(answerMs)}</b>}
        <span>{answerMs === undefined ? (isAsked ? text.noAnswers : text.noRequests) : text.toAnswer}</span>
        {failuresPerSecond >= 1 &&
          place.answer.height >= THREE_LINES * em &&
          place.answer.width >= FAILURES_ROOM * em && (
            <span className="hot-key-failing">
              {lane.answerMs === undefined ? text.allFail : text.someFail}
            </span>
          )}
      </div>
      {isJammed && place.hasLabels && <QueueLabels lane={lane} answer={answer} place={place} em={em} />}
    </div>
  );
}

/** The length of the queue, and one request in it that has nothing to do with the hot key. */
function QueueLabels({ lane: { queue }, answer, place: { road, card }, em }: LaneProps): ReactElement {
  const text = useText(HOT_KEY_TEXT);
  const { radius, centreOf } = pack(queue, road, em);
  const { bystander } = queue;
  const above = road.y - 1.55 * em;
  // Where the card stands beneath the queue, there is room for one label only.
  const hasRoomBelow = card.y < road.y + road.height;
  const length = hasRoomBelow && (
    <p className="hot-key-waiting" style={boxOf({ ...road, y: above, height: 1.4 * em })}>
      {text.waiting(queue.length)}
    </p>
  );
  if (!bystander) return <>{length}</>;
  const { x, y } = centreOf(bystander.place);
  const ring = Math.max(radius + 0.25 * em, 0.4 * em);
  const below = road.y + road.height + 0.3 * em;
  const [leaderTop, leaderBottom] = hasRoomBelow ? [y + ring, below] : [road.y - 0.2 * em, y - ring];
  const stuck =
    answer.jam?.cause === 'hotKey' && road.width > SENTENCE_ROOM * em ? text.stuck : text.stuckAlone;
  return (
    <>
      {length}
      <i
        className="hot-key-ring"
        style={boxOf({ x: x - ring, y: y - ring, width: 2 * ring, height: 2 * ring })}
      />
      <i
        className="hot-key-leader"
        style={{ left: x - 1, top: leaderTop, height: Math.max(0, leaderBottom - leaderTop) }}
      />
      <p
        className="hot-key-bystander"
        style={{
          left: x,
          top: hasRoomBelow ? below : above,
          maxWidth: road.width,
          translate: `${(-100 * (x - road.x)) / road.width}%`,
        }}
      >
        {road.width > PHRASE_ROOM * em ? stuck(bystander.command) : bystander.command}
      </p>
    </>
  );
}
