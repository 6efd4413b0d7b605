import { type PointerEvent, type RefObject, useEffect, useRef, useState } from 'react';
import type { DrawnFlight } from '../stage/draw-flights.ts';
import type { Layout, Point } from '../stage/layout.ts';
import { type Drop, dropAt } from './drops.ts';
import { distance } from './strokes.ts';

/** A hand moves this far in a click. */
const CLICK_SLOP_PX = 8;
/** A card gets no click once the stage has the pointer, so a slip on a card is given more room. */
const CARD_SLOP_PX = 14;
const PATH_STEP_PX = 6;
const REACH_PX = 16;

/** The pointer, from going down until it comes up. */
export interface Press {
  pointerId: number;
  path: Point[];
  /** The card that it is carrying. Without one, it draws on the floor. */
  card: string | undefined;
  drop: Drop | undefined;
  /** The message that was under the pointer when it went down. It has moved on by the time it comes up. */
  flight: DrawnFlight['flight'] | undefined;
  isOnCard: boolean;
  isDrag: boolean;
  isOneWay: boolean;
}

interface GestureOptions {
  layout: Layout;
  drawnRef: RefObject<DrawnFlight[]>;
  carriesCards: boolean;
  /** A click that was not on a card, with the message that it hit. */
  onClick: (flight: Press['flight']) => void;
  onRelease: (drag: Press) => void;
}

export interface Gestures {
  drag: Press | undefined;
  handlers: Record<
    'onPointerDown' | 'onPointerMove' | 'onPointerUp' | 'onPointerCancel',
    (event: PointerEvent<HTMLElement>) => void
  >;
}

/** Follows one pointer over the stage, and tells a click from a drag. Escape gives a drag up. */
export function useGestures({
  layout,
  drawnRef,
  carriesCards,
  onClick,
  onRelease,
}: GestureOptions): Gestures {
  // Several moves may come between two renders, and a loop needs all of them.
  const pressRef = useRef<Press>(undefined);
  const [drag, setDrag] = useState<Press>();
  const setPress = (press: Press | undefined): void => {
    pressRef.current = press;
    setDrag(press?.isDrag ? press : undefined);
  };
  const isDragging = drag !== undefined;
  useEffect(() => {
    if (!isDragging) return undefined;
    const onKey = (event: KeyboardEvent): void => {
      if (event.key === 'Escape') event.preventDefault();
      const press = event.key === 'Escape' ? undefined : pressRef.current;
      setDrag((pressRef.current = press && { ...press, isOneWay: event.shiftKey }));
    };
    const listening = new AbortController();
    for (const type of ['keydown', 'keyup'] as const)
      addEventListener(type, onKey, { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, [isDragging]);

  const flightAt = (point: Point): Press['flight'] => {
    const [nearest] = drawnRef.current.toSorted((a, b) => distance(a, point) - distance(b, point));
    return nearest && distance(nearest, point) <= REACH_PX ? { ...nearest.flight } : undefined;
  };
  const movedBy = (event: PointerEvent<HTMLElement>): Press | undefined => {
    const press = pressRef.current;
    if (press?.pointerId !== event.pointerId) return undefined;
    const { path, card, drop, isOnCard } = press;
    const to = pointOf(event);
    return {
      ...press,
      path: distance(path[path.length - 1], to) < PATH_STEP_PX ? path : [...path, to],
      drop: card === undefined ? undefined : dropAt(to, card, layout, drop),
      isDrag: press.isDrag || distance(path[0], to) > (isOnCard ? CARD_SLOP_PX : CLICK_SLOP_PX),
      isOneWay: event.shiftKey,
    };
  };
  return {
    drag,
    handlers: {
      onPointerDown(event) {
        const target = event.target as Element;
        if (event.button !== 0 || target.closest('button, .build-control')) return;
        // A second finger means a pinch.
        if (!event.isPrimary) return setPress(undefined);
        const name = target.closest('[role=option]')?.closest<HTMLElement>('[data-node]')?.dataset.node;
        const from = pointOf(event);
        setPress({
          pointerId: event.pointerId,
          path: [from],
          card: carriesCards ? name : undefined,
          drop: undefined,
          flight: flightAt(from),
          isOnCard: name !== undefined,
          isDrag: false,
          isOneWay: event.shiftKey,
        });
      },
      onPointerMove(event) {
        const press = movedBy(event);
        if (!press) return;
        // It was released outside the stage before it became a drag.
        if (event.buttons === 0) return setPress(undefined);
        if (press.isDrag) event.currentTarget.setPointerCapture(event.pointerId);
        setPress(press);
      },
      onPointerUp(event) {
        const press = movedBy(event);
        setPress(undefined);
        if (press?.isDrag) onRelease(press);
        else if (press && !press.isOnCard) onClick(press.flight);
      },
      onPointerCancel: () => setPress(undefined),
    },
  };
}

function pointOf({ clientX, clientY, currentTarget }: PointerEvent<HTMLElement>): Point {
  const { left, top } = currentTarget.getBoundingClientRect();
  return { x: clientX - left, y: clientY - top };
}
