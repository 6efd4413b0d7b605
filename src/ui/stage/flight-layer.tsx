import { type ReactElement, type RefObject, useLayoutEffect, useRef, useState } from 'react';
import type { StoreApi } from 'zustand';
import { shallow } from 'zustand/shallow';
import type { MessageKind } from '../../lab/history/message-kinds.ts';
import type { MessageMark } from '../../lab/history/messages.ts';
import { freshContext } from '../common/canvas.ts';
import { useReducedMotion } from '../common/use-media-query.ts';
import type { Size } from '../common/use-size.ts';
import { useController, useFrame } from '../state/hooks.ts';
import { huesOf } from '../state/hues.ts';
import type { LabState } from '../state/lab-state.ts';
import { useText } from '../text/text.ts';
import { usePalette } from '../theme/palette.ts';
import { drawFlights, type DrawnFlight } from './draw-flights.ts';
import { isLabelled, landingFinder, showLabels } from './flight-labels.ts';
import { type Flight, Flights } from './flights.ts';
import type { Manner } from './floor.tsx';
import type { Layout } from './layout.ts';
import { MESSAGE_TEXT, STAGE_TEXT } from './text.ts';
import { useBallots } from './use-ballots.ts';

/** By server: what it held before the write that is still seen on its way there. */
export type Arriving = Record<string, string | undefined>;

interface FlightLayerProps {
  layout: Layout;
  size: Size;
  manner: Manner;
  /** Kept up to date with what is on screen, for finding the one under a pointer. */
  drawnRef: RefObject<DrawnFlight[]>;
  arrivals: StoreApi<Arriving>;
}

const OPINIONS: MessageKind[] = ['isDown', 'saysDown', 'saysUp'];

function arrivingIn(flights: readonly Flight[]): Arriving {
  const writes = flights.filter(({ message }) => message.write && !message.isBlocked).reverse();
  return Object.fromEntries(writes.map(({ message }) => [message.to, message.write?.replaces]));
}

/** Messages in flight, drawn outside React on every frame. */
export function FlightLayer({ layout, size, manner, drawnRef, arrivals }: FlightLayerProps): ReactElement {
  const { store, frames } = useController();
  const canvas = useRef<HTMLCanvasElement>(null);
  const labelLayer = useRef<HTMLDivElement>(null);
  const [flights] = useState(() => new Flights());
  const palette = usePalette(canvas);
  const kinds = useText(MESSAGE_TEXT);
  const text = useText(STAGE_TEXT);
  // Sentinels go on comparing opinions after they have agreed, which would hide the vote.
  const isSettled = useBallots()?.opinions.isAgreed === true;
  const isStill = useReducedMotion();
  // While paused, each new frame renders this again, so that labels are placed after the cards' words have changed.
  useFrame((frame) => frame.playback.state === 'playing' || frame.playback.job !== undefined || frame);
  useLayoutEffect(() => {
    const draw = ({ frame, seenBy, inspected }: LabState): void => {
      if (!frame || !palette || !canvas.current || !labelLayer.current) return;
      const isPlaying = frame.playback.state === 'playing';
      const isShown = (message: MessageMark): boolean =>
        (!seenBy || message.from === seenBy || message.to === seenBy) &&
        !(isStill && isPlaying && message.weight !== 'decisive') &&
        (manner === 'detailed' || (isLabelled(message) && !(isSettled && OPINIONS.includes(message.kind))));
      const all = flights.at(
        frame.messages.filter(isShown),
        frame.nowMs,
        isPlaying ? frames.realNowMs() : undefined,
      );
      const arriving = isPlaying ? arrivingIn(all) : {};
      if (!shallow(arriving, arrivals.getState())) arrivals.setState(arriving, true);
      const scene = {
        layout,
        palette,
        inspected,
        manner,
        offStage: { x: size.width, y: size.height },
        hues: huesOf(frame.members),
        landingOf: landingFinder(labelLayer.current),
      };
      const underWay = all.filter(({ progress }) => progress >= 0);
      // Among the tallies, a vote that counts has the air to itself.
      const votes = underWay.filter(({ message }) => message.kind === 'vote' && !message.isRefusal);
      const departed = manner === 'votes' && votes.length > 0 ? votes : underWay;
      if (departed.length === 0 && drawnRef.current.length === 0) return;
      drawnRef.current = drawFlights(freshContext(canvas.current, size), departed, scene);
      showLabels(labelLayer.current, drawnRef.current, { kinds, text, size, manner, isPaused: !isPlaying });
    };
    if (store.getState().frame?.playback.state !== 'playing') draw(store.getState());
    return store.subscribe((state, before) => {
      const isLookingElsewhere = state.seenBy !== before.seenBy || state.inspected !== before.inspected;
      if (isLookingElsewhere || (state.frame !== before.frame && state.frame?.playback.state === 'playing'))
        draw(state);
    });
  });
  return (
    <>
      <canvas ref={canvas} className="stage-layer" aria-hidden="true" />
      <div ref={labelLayer} className="stage-layer stage-flights" aria-hidden="true" />
    </>
  );
}
