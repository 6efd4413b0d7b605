import { CHIP, type Spot } from './scene.ts';

const TURN = 2 * Math.PI;
const MOST_NUDGES = 120;
const NUDGE = 0.0015;

/** A position on the ring, from 0 at the top and clockwise, as an offset from the centre. */
export function onCircle(position: number, radius: number): Spot {
  return { x: radius * Math.sin(position * TURN), y: -radius * Math.cos(position * TURN) };
}

export function positionAt({ x, y }: Spot): number {
  return (Math.atan2(x, -y) / TURN + 1) % 1;
}

export function arcPath(from: number, to: number, radius: number): string {
  // In two halves, as one SVG arc cannot be a whole circle.
  const [start, middle, end] = [from, (from + to) / 2, to].map((position) => onCircle(position, radius));
  const half = ({ x, y }: Spot): string => `A${radius},${radius} 0 0 1 ${x},${y}`;
  return `M${start.x},${start.y}${half(middle)}${half(end)}`;
}

/** A place outside the ring for each key's name, as near to the key as its neighbours allow. */
export function chipSpots(positions: Iterable<number>, radius: number, em: number): Spot[] {
  const spotAt = (position: number): Spot => {
    const { x, y } = onCircle(position, 1);
    return { x: x * (radius + (1.2 + CHIP.width / 2) * em), y: y * (radius + (1.35 + CHIP.height / 2) * em) };
  };
  const chips = [...positions].map((position) => ({ position }));
  const inOrder = chips.toSorted((a, b) => a.position - b.position);
  for (let round = 0; round < MOST_NUDGES; round++)
    inOrder.forEach((chip, index) => {
      const next = inOrder[(index + 1) % inOrder.length];
      const [a, b] = [spotAt(chip.position), spotAt(next.position)];
      if (Math.abs(a.x - b.x) > (CHIP.width + 0.1) * em || Math.abs(a.y - b.y) > (CHIP.height + 0.1) * em)
        return;
      chip.position -= NUDGE;
      next.position += NUDGE;
    });
  return chips.map(({ position }) => spotAt(position));
}

/** Each node's disc lies on the ring or, if another is in the way, further in (-1) or out (1). */
export function discSpots(
  positions: readonly number[],
  radius: number,
  discPx: number,
  side: number,
): Spot[] {
  const spots: Spot[] = [];
  for (const position of positions) {
    const candidates = [0, 1, 2].map((depth) => onCircle(position, radius + side * depth * 2 * discPx));
    const isFree = ({ x, y }: Spot): boolean =>
      spots.every((other) => Math.hypot(other.x - x, other.y - y) >= 1.8 * discPx);
    spots.push(candidates.find(isFree) ?? candidates[2]);
  }
  return spots;
}
