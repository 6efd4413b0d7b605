import { type ReactElement, type RefObject, useLayoutEffect, useRef } from 'react';
import { freshContext } from '../common/canvas.ts';
import { useMediaQuery } from '../common/use-media-query.ts';
import type { Size } from '../common/use-size.ts';
import type { LabState } from '../state/lab-state.ts';
import { useController } from '../state/hooks.ts';
import { huesOf } from '../state/hues.ts';
import { useText } from '../text/text.ts';
import { usePalette } from '../theme/palette.ts';
import { drawFlights, type DrawnFlight } from './draw-flights.ts';
import { Flights } from './flights.ts';
import type { Layout } from './layout.ts';
import { MESSAGE_TEXT } from './text.ts';

interface FlightLayerProps {
  layout: Layout;
  size: Size;
  /** Kept up to date with what is on screen, for finding the one under a pointer. */
  drawnRef: RefObject<DrawnFlight[]>;
}

/** Messages in flight, drawn outside React on every frame. */
export function FlightLayer({ layout, size, drawnRef }: FlightLayerProps): ReactElement {
  const { store } = useController();
  const canvas = useRef<HTMLCanvasElement>(null);
  const palette = usePalette(canvas);
  const labels = useText(MESSAGE_TEXT);
  const isCalm = useMediaQuery('(prefers-reduced-motion: reduce)');
  useLayoutEffect(() => {
    const flights = new Flights();
    const draw = ({ frame, seenBy, inspected }: LabState): void => {
      if (!frame || !palette || !canvas.current) return;
      const isPlaying = frame.playback.state === 'playing';
      const messages = frame.messages.filter(
        ({ from, to, weight }) =>
          (!seenBy || from === seenBy || to === seenBy) && !(isCalm && isPlaying && weight !== 'decisive'),
      );
      const shown = flights.at(messages, frame.nowMs, isPlaying ? performance.now() : undefined);
      const offStage = { x: size.width, y: size.height };
      const scene = { layout, palette, labels, inspected, offStage, hues: huesOf(frame.members) };
      drawnRef.current = drawFlights(freshContext(canvas.current, size), shown, scene);
    };
    draw(store.getState());
    return store.subscribe((state, { frame: before, seenBy, inspected }) => {
      // A long call brings a frame for each step of its progress bar, and nothing here moves.
      const isWaiting =
        state.frame?.playback.job && before?.playback.job && state.frame.nowMs === before.nowMs;
      if (!isWaiting || state.seenBy !== seenBy || state.inspected !== inspected) draw(state);
    });
  }, [store, layout, size, palette, labels, isCalm, drawnRef]);
  return <canvas ref={canvas} className="stage-layer stage-flights" aria-hidden="true" />;
}
