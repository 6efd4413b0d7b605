import { type PointerEvent, type RefObject, useState } from 'react';
import { useController } from '../state/hooks.ts';
import type { DrawnFlight } from './draw-flights.ts';
import { sideOf } from './geometry.ts';
import type { Layout, Point } from './layout.ts';

const SHORTEST_CUT_PX = 40;
const REACH_PX = 16;

export interface Gestures {
  /** The line being dragged, once it is long enough to cut. */
  blade: [Point, Point] | undefined;
  handlers: Record<
    'onPointerDown' | 'onPointerMove' | 'onPointerUp' | 'onPointerCancel',
    (event: PointerEvent<HTMLElement>) => void
  >;
}

/** On the stage's floor: a click opens the message under it, and a drag cuts the network along its line. */
export function useGestures(layout: Layout, drawnRef: RefObject<DrawnFlight[]>): Gestures {
  const controller = useController();
  const [drag, setDrag] = useState<[Point, Point]>();
  const blade = drag && distance(...drag) >= SHORTEST_CUT_PX ? drag : undefined;

  const inspectAt = (point: Point): boolean => {
    const [nearest] = drawnRef.current.toSorted((a, b) => distance(a, point) - distance(b, point));
    if (!nearest || distance(nearest, point) > REACH_PX) return false;
    const { message, progress } = nearest.flight;
    controller.store.setState({ inspected: message.id });
    controller.scrubTo(message.atMs + (message.arrivalMs - message.atMs) * progress);
    return true;
  };
  const cutAlong = ([a, b]: [Point, Point], oneWay: boolean): void => {
    const namesOn = (sign: number): string[] =>
      [...layout.centres].filter(([, centre]) => sideOf(centre, a, b) * sign > 0).map(([name]) => name);
    const [fewer, more] = [namesOn(1), namesOn(-1)].sort((x, y) => x.length - y.length);
    if (fewer.length > 0) controller.act({ cut: [fewer, more], ...(oneWay && { oneWay }) });
  };
  return {
    blade,
    handlers: {
      onPointerDown(event) {
        const point = pointOf(event);
        if (event.button !== 0 || (event.target as Element).closest('button') || inspectAt(point)) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        setDrag([point, point]);
      },
      onPointerMove: (event) => drag && setDrag([drag[0], pointOf(event)]),
      onPointerUp(event) {
        if (blade) cutAlong(blade, event.shiftKey);
        else if (drag) controller.store.setState({ selected: undefined, inspected: undefined });
        setDrag(undefined);
      },
      onPointerCancel: () => setDrag(undefined),
    },
  };
}

function pointOf({ clientX, clientY, currentTarget }: PointerEvent<HTMLElement>): Point {
  const { left, top } = currentTarget.getBoundingClientRect();
  return { x: clientX - left, y: clientY - top };
}

function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
