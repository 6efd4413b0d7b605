import { type PointerEvent, type RefObject, useEffect, useState } from 'react';
import { useController } from '../state/hooks.ts';
import type { DrawnFlight } from '../stage/draw-flights.ts';
import { sidesOf } from '../stage/geometry.ts';
import type { Layout, Point } from '../stage/layout.ts';

/** A hand moves this far in a click. */
const CLICK_SLOP_PX = 8;
const SHORTEST_CUT_PX = 40;
const REACH_PX = 16;

interface Press {
  from: Point;
  to: Point;
  /** The message that was under the pointer when it went down. It has moved on by the time it comes up. */
  flight: DrawnFlight['flight'] | undefined;
  isOnCard: boolean;
  isDrag: boolean;
  isOneWay: boolean;
}

/** The cut that releasing the pointer would make. */
export interface PendingCut {
  from: Point;
  to: Point;
  /** The smaller side first. It is empty while the line parts nobody. */
  sides: [string[], string[]];
  isOneWay: boolean;
}

export interface Gestures {
  pendingCut: PendingCut | undefined;
  handlers: Record<
    'onPointerDown' | 'onPointerMove' | 'onPointerUp' | 'onPointerCancel',
    (event: PointerEvent<HTMLElement>) => void
  >;
}

/** A click on the stage opens the message under it. A drag cuts the network along its line, wherever it starts. */
export function useGestures(layout: Layout, drawnRef: RefObject<DrawnFlight[]>): Gestures {
  const controller = useController();
  const [press, setPress] = useState<Press>();
  const isPressed = press !== undefined;
  useEffect(() => {
    if (!isPressed) return;
    const giveUp = ({ key }: KeyboardEvent): void => {
      if (key === 'Escape') setPress(undefined);
    };
    addEventListener('keydown', giveUp);
    return () => removeEventListener('keydown', giveUp);
  }, [isPressed]);

  const cutOf = ({ from, to, isOneWay }: Press): PendingCut | undefined =>
    distance(from, to) >= SHORTEST_CUT_PX
      ? { from, to, isOneWay, sides: sidesOf(layout, from, to) }
      : undefined;
  const flightAt = (point: Point): Press['flight'] => {
    const [nearest] = drawnRef.current.toSorted((a, b) => distance(a, point) - distance(b, point));
    return nearest && distance(nearest, point) <= REACH_PX ? { ...nearest.flight } : undefined;
  };
  const click = ({ flight }: Press): void => {
    if (!flight) return controller.store.setState({ selected: undefined, inspected: undefined });
    const { message, progress } = flight;
    controller.store.setState({ inspected: message.id });
    controller.scrubTo(message.atMs + (message.arrivalMs - message.atMs) * progress);
  };
  return {
    pendingCut: press && cutOf(press),
    handlers: {
      onPointerDown(event) {
        const target = event.target as Element;
        const isOnCard = target.closest('.node-body') !== null;
        if (event.button !== 0 || target.closest('button')) return;
        const from = pointOf(event);
        setPress({
          from,
          to: from,
          flight: flightAt(from),
          isOnCard,
          isDrag: false,
          isOneWay: event.shiftKey,
        });
      },
      onPointerMove(event) {
        if (!press) return;
        // It was released outside the stage before it became a drag.
        if (event.buttons === 0) return setPress(undefined);
        const to = pointOf(event);
        const isDrag = press.isDrag || distance(press.from, to) > CLICK_SLOP_PX;
        // A card gets no click once the stage has the pointer, so a short slip on a card does not take it.
        if (press.isOnCard ? distance(press.from, to) >= SHORTEST_CUT_PX : isDrag)
          event.currentTarget.setPointerCapture(event.pointerId);
        setPress({ ...press, to, isDrag, isOneWay: event.shiftKey });
      },
      onPointerUp(event) {
        setPress(undefined);
        if (!press) return;
        const cut = cutOf({ ...press, to: pointOf(event) })?.sides;
        if (cut && cut[0].length > 0) controller.act({ cut, ...(event.shiftKey && { oneWay: true }) });
        else if (!cut && !press.isDrag && !press.isOnCard) click(press);
      },
      onPointerCancel: () => setPress(undefined),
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
