import type { Queue } from '../../lab/probes/hot-key.ts';
import type { PictureBox } from '../picture/use-picture-box.ts';

export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface LanePlace {
  /** Where its requests travel and queue. The front of the queue is on the right. */
  road: Rect;
  card: Rect;
  answer: Rect;
  /** There is room for a label above the queue and another below. */
  hasLabels: boolean;
}

export interface Layout {
  isNarrow: boolean;
  em: number;
  client: Rect;
  /** Where the roads leave the client. */
  fork: { x: number; y: number };
  lanes: LanePlace[];
}

/** In em. Below this width, the client goes above the lanes and each card above its own road. */
const NARROW = 40;
const ROOMY = 70;
const LEAST_WIDE = 29;
const CLIENT_HEIGHT = 3.2;
/** The client, the fork, a card and its figures. */
const COLUMNS = { roomy: [12, 5, 13.5, 9], usual: [8, 1.6, 11.2, 8.6], tight: [6.4, 1, 9, 6.4] };
const LANE = { card: 4.7, road: 5.6, labels: 3.3, leastLabelled: 5.6 };
const NARROW_LANE = { card: 3, gap: 0.3, queue: 4, label: 2.4 };

interface Occupant {
  row: number;
  isJammed: boolean;
}

/** Rows are evenly spaced and never move. A lane may spread into the empty ones beside it. */
export function layOut(box: PictureBox, rowCount: number, occupants: Occupant[]): Layout {
  const { card, gap } = NARROW_LANE;
  const canStack = box.height >= (CLIENT_HEIGHT + rowCount * (card + gap)) * box.em;
  const isNarrow = box.width < NARROW * box.em && (canStack || box.width < LEAST_WIDE * box.em);
  const isEmpty = (row: number): boolean =>
    row >= 0 && row < rowCount && occupants.every((each) => each.row !== row);
  return (isNarrow ? narrowLayout : wideLayout)(box, rowCount, occupants, isEmpty);
}

function wideLayout(
  { width, height, em }: PictureBox,
  rowCount: number,
  occupants: Occupant[],
  isEmpty: (row: number) => boolean,
): Layout {
  const columns = COLUMNS[width >= ROOMY * em ? 'roomy' : width >= NARROW * em ? 'usual' : 'tight'];
  const [clientWidth, forkWidth, cardWidth, answerWidth] = columns.map((each) => each * em);
  const pitch = height / rowCount;
  const [roadX, cardX] = [clientWidth + forkWidth, width - answerWidth - cardWidth];
  const lanes = occupants.map(({ row }): LanePlace => {
    const room = isEmpty(row - 1) && isEmpty(row + 1) ? 2 * pitch : pitch;
    const hasLabels = room >= LANE.leastLabelled * em;
    const centred = (x: number, wide: number, high: number): Rect => ({
      x,
      y: (row + 0.5) * pitch - high / 2,
      width: wide,
      height: high,
    });
    const cardHeight = Math.min(LANE.card * em, room - 0.25 * em);
    return {
      road: centred(
        roadX,
        cardX - roadX - 0.7 * em,
        Math.min(LANE.road * em, room - (hasLabels ? LANE.labels : 0.6) * em),
      ),
      card: centred(cardX, cardWidth, cardHeight),
      answer: centred(cardX + cardWidth + 0.8 * em, answerWidth - 0.8 * em, room),
      hasLabels,
    };
  });
  return {
    isNarrow: false,
    em,
    client: { x: 0, y: 0, width: clientWidth, height },
    fork: { x: clientWidth, y: height / 2 },
    lanes,
  };
}

function narrowLayout(
  { width, height, em }: PictureBox,
  rowCount: number,
  occupants: Occupant[],
  isEmpty: (row: number) => boolean,
): Layout {
  const { card, gap, queue, label } = NARROW_LANE;
  const [clientHeight, roadX] = [CLIENT_HEIGHT * em, 1.6 * em];
  const [leastPitch, queueRoom] = [(card + gap) * em, (queue + label) * em];
  const pitch = Math.min(leastPitch + queueRoom, (height - clientHeight) / rowCount);
  const [cardWidth, answerWidth] = [11.2 * em, 7.2 * em];
  const cardX = width - cardWidth - answerWidth;
  const lanes = occupants.map(({ row, isJammed }): LanePlace => {
    const y = clientHeight + (row + 1) * pitch - card * em;
    const roomAbove = Math.min(queueRoom, (isEmpty(row - 1) ? 2 : 1) * pitch - leastPitch);
    const isQueueAbove = isJammed && roomAbove >= (label + 1) * em;
    const top = y - roomAbove;
    return {
      road: isQueueAbove
        ? {
            x: roadX,
            y: top + 1.6 * em,
            width: cardX + cardWidth - roadX,
            height: roomAbove - label * em,
          }
        : { x: roadX, y: y + 0.3 * em, width: cardX - roadX - 0.4 * em, height: (card - 0.6) * em },
      card: { x: cardX, y, width: cardWidth, height: card * em },
      answer: { x: cardX + cardWidth + 0.7 * em, y, width: answerWidth - 0.7 * em, height: card * em },
      hasLabels: isQueueAbove,
    };
  });
  return {
    isNarrow: true,
    em,
    client: { x: 0, y: 0, width, height: clientHeight },
    fork: { x: 0.6 * em, y: clientHeight },
    lanes,
  };
}

/** How a queue is packed into its road: in columns, which move up to the right. */
export interface Packing {
  radius: number;
  /** The x of its tail. */
  tailX: number;
  centreOf: (place: number) => { x: number; y: number };
}

/** In pixels. Gaps between smaller dots would only shimmer. */
const LEAST_SPACED_PITCH = 4;
const LARGEST_PITCH = 1.4;
/** Some road is left for the requests that are on their way. */
const FILLED_SHARE = 0.88;

export function pack({ length, passed }: Queue, road: Rect, em: number): Packing {
  let rows = Math.max(1, Math.round(road.height / (LARGEST_PITCH * em)));
  const pitchOf = (count: number): number => Math.max(0, Math.min(LARGEST_PITCH * em, road.height / count));
  // Rows are added in steps, so that a queue which hovers about one length is not repacked all the time.
  while (rows < length && Math.ceil(length / rows) * pitchOf(rows) > road.width * FILLED_SHARE)
    rows = Math.ceil(rows * 1.3);
  const pitch = pitchOf(rows);
  if (length <= Math.min(2 * rows, road.width / pitch / 2)) rows = 1;
  const centreOf = (place: number): { x: number; y: number } => ({
    x: road.x + road.width - pitch * (Math.floor((passed + place) / rows) - Math.floor(passed / rows) + 0.5),
    y: road.y + road.height / 2 + pitch * (((passed + place) % rows) - (rows - 1) / 2),
  });
  return {
    radius: pitch * (pitch < LEAST_SPACED_PITCH ? 0.56 : 0.43),
    tailX: length > 0 ? centreOf(length - 1).x - pitch / 2 : road.x + road.width,
    centreOf,
  };
}
