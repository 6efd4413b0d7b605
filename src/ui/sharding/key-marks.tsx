import { easeCubicInOut } from 'd3';
import { type CSSProperties, type ReactElement, useLayoutEffect, useRef } from 'react';
import type { Stage } from '../../sharding/comparison.ts';
import { NAMED_KEYS } from '../../sharding/keys.ts';
import { freshContext } from '../common/canvas.ts';
import { useReducedMotion } from '../common/use-media-query.ts';
import { usePalette, canvasShardColour } from '../theme/palette.ts';
import { CHIP, coloursOfNode, type Scene, type Spot } from './scene.ts';

/** Where each key was and where it is. One without a place is not drawn. */
export interface Journeys {
  from: readonly (Spot | undefined)[];
  to: readonly (Spot | undefined)[];
}

/** Keys set off one after another, over this share of the flight. */
const STAGGER = 0.45;
const GOLDEN_RATIO = 0.618034;

/** A number from 0 to 1 for each key, spread evenly whatever their count. */
export function scatterOf(key: number): number {
  return (key * GOLDEN_RATIO) % 1;
}

/** Has an element that is drawn at its destination arrive from that far away. */
export function travelFrom(dx: number, dy: number, delayMs = 0): CSSProperties {
  return { '--dx': `${dx}px`, '--dy': `${dy}px`, animationDelay: `${delayMs}ms` } as CSSProperties;
}

function Chip({ em, name }: { em: number; name: string }): ReactElement {
  const [width, height] = [CHIP.width * em, CHIP.height * em];
  return (
    <>
      <rect x={-width / 2} y={-height / 2} width={width} height={height} rx={height / 2} />
      <text>{name}</text>
    </>
  );
}

/** The named keys, for an SVG. */
export function KeyChips({
  scene,
  from,
  to,
  isStaggered,
}: Journeys & { scene: Scene; isStaggered?: boolean }): ReactElement {
  const { stage, box, flightMs } = scene;
  const chips = to.map((spot, key) => {
    if (!spot) return null;
    const start = from[key] ?? spot;
    const delayMs = isStaggered && stage.fates[key] !== 'stays' ? (key / to.length) * flightMs : 0;
    return (
      <g key={key} transform={`translate(${spot.x} ${spot.y})`}>
        <g
          className="key-chip travels"
          data-fate={stage.fates[key]}
          style={{
            ...travelFrom(start.x - spot.x, start.y - spot.y, delayMs),
            ...coloursOfNode(scene, stage.placement.owners[key]),
          }}
        >
          <Chip em={box.em} name={NAMED_KEYS[key]} />
        </g>
      </g>
    );
  });
  return <g>{chips}</g>;
}

/** The crowd of keys, on a canvas over the scheme's drawing. */
export function KeyDots({
  scene,
  from,
  to,
  dotPx,
}: Journeys & { scene: Scene; dotPx: number }): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  const palette = usePalette(canvas);
  const isCalm = useReducedMotion();
  const flight = useRef<{ stage: Stage; startMs: number }>(undefined);
  useLayoutEffect(() => {
    const { stage, box, flightMs, comparison } = scene;
    if (!palette || !canvas.current) return undefined;
    if (flight.current?.stage !== stage) flight.current = { stage, startMs: performance.now() };
    const [element, { startMs }] = [canvas.current, flight.current];
    const hasMoves = stage.missCount + stage.carriedCount > 0;
    const colours = {
      miss: palette.fault,
      carried: palette.recovery,
      stays: comparison.lastChange && palette['line-strong'],
    };
    let request = 0;
    const draw = (): void => {
      const progress =
        isCalm || !hasMoves ? 1 : Math.min(1, (performance.now() - startMs) / (1.5 * flightMs));
      const context = freshContext(element, box);
      to.forEach((spot, key) => {
        if (!spot) return;
        const start = from[key] ?? spot;
        const flown = easeCubicInOut(
          Math.min(1, Math.max(0, (progress - scatterOf(key) * STAGGER) / (1 - STAGGER))),
        );
        const fate = stage.fates[key];
        const [x, y] = [start.x + (spot.x - start.x) * flown, start.y + (spot.y - start.y) * flown];
        context.fillStyle = colours[fate] ?? canvasShardColour(palette, stage.placement.owners[key]);
        if (dotPx < 5) return context.fillRect(x - dotPx / 2, y - dotPx / 2, dotPx, dotPx);
        context.beginPath();
        context.arc(x, y, dotPx / 2, 0, 2 * Math.PI);
        context.fill();
      });
      if (progress < 1) request = requestAnimationFrame(draw);
    };
    draw();
    return () => cancelAnimationFrame(request);
  }, [scene, from, to, dotPx, palette, isCalm]);
  return <canvas ref={canvas} aria-hidden="true" />;
}

/** Points at where the typed key belongs. */
export function Pin({ x, y, em }: Spot & { em: number }): ReactElement {
  return (
    <path className="key-pin" transform={`translate(${x} ${y}) scale(${em * 0.55})`} d="M0-1 1 0 0 1-1 0Z" />
  );
}
