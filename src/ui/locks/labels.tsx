import type { ReactElement } from 'react';

/** Words that the picture would like to show. The first of them that fits is drawn. */
export interface Label {
  texts: readonly string[];
  x: number;
  y: number;
  /** Tried in turn. */
  anchors?: readonly Anchor[];
  /** It must end before here. */
  mostX?: number;
  /** Labels with a lower one choose their place first. */
  rank: number;
  colour?: string;
  /** Lines may pass behind it. */
  hasHalo?: boolean;
  /** Of the picture's text size. */
  scale?: number;
}

type Anchor = 'start' | 'middle' | 'end';

interface Placed extends Label {
  text: string;
  left: number;
  right: number;
}

/** In em. */
const GAP = 0.35;
const LINE = 1.05;
/** A measured width is made this much larger, as the page may draw the text a little wider. */
const SAFETY = 1.03;
const MEASURED_PX = 100;
let ruler: OffscreenCanvasRenderingContext2D | undefined;

/** Each digit is measured as a 0, because the page's digits are all of one width, and each Chinese character as a dash of one em. */
function widthInEm(text: string): number {
  if (!ruler) {
    ruler = new OffscreenCanvas(1, 1).getContext('2d') as OffscreenCanvasRenderingContext2D;
    ruler.font = `620 ${MEASURED_PX}px 'Redscope Sans', sans-serif`;
  }
  return (
    (SAFETY * ruler.measureText(text.replace(/\d/g, '0').replace(/[\u3000-\uffef]/g, '—')).width) /
    MEASURED_PX
  );
}

function place(labels: readonly Label[], leastX: number, mostX: number, em: number): Placed[] {
  const placed: Placed[] = [];
  for (const label of labels.toSorted((a, b) => a.rank - b.rank)) {
    const { texts, x, y, anchors = ['start'], scale = 1 } = label;
    const limit = Math.min(mostX, label.mostX ?? Infinity);
    if (label.mostX !== undefined && limit - x < em / 2) continue;
    const candidates = texts.flatMap((text) =>
      anchors.map((anchor): Placed => {
        const width = widthInEm(text) * scale * em;
        const centred = Math.max(leastX, Math.min(limit - width, x - width / 2));
        const left = { start: x + GAP * em, middle: centred, end: x - GAP * em - width }[anchor];
        return { ...label, text, left, right: left + width };
      }),
    );
    const isClearOf = ({ left, right }: Placed, other: Placed): boolean =>
      Math.abs(other.y - y) >= (LINE * em * (scale + (other.scale ?? 1))) / 2 ||
      left >= other.right + GAP * em ||
      right <= other.left - GAP * em;
    const fitting = candidates.find(
      (each) =>
        each.left >= leastX && each.right <= limit + 0.01 && placed.every((other) => isClearOf(each, other)),
    );
    if (fitting) placed.push(fitting);
  }
  return placed;
}

/** Draws as many of the labels as fit between those bounds without touching. */
export function Labels({
  labels,
  leastX,
  mostX,
  em,
}: {
  labels: readonly Label[];
  leastX: number;
  mostX: number;
  em: number;
}): ReactElement {
  return (
    <g className="lock-labels">
      {place(labels, leastX, mostX, em).map(
        ({ text, left, y, colour = 'var(--ink)', scale = 1, hasHalo }, index) => (
          <text
            key={index}
            data-halo={hasHalo}
            paintOrder="stroke"
            strokeLinejoin="round"
            x={left}
            y={y}
            style={{ fill: colour, fontSize: `${scale}em` }}
          >
            {text}
          </text>
        ),
      )}
    </g>
  );
}
