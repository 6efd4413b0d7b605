import { type ReactElement, type ReactNode, useMemo, useRef } from 'react';
import { formatClock } from '../common/format.ts';
import { useSize } from '../common/use-size.ts';
import { useController, useFrame } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { Controls } from './controls.tsx';
import { EventMarks } from './event-marks.tsx';
import { RequestsChart } from './requests-chart.tsx';
import { TIMELINE_TEXT } from './text.ts';
import { type TimeScale, timeScale, timeTicks, useSpanMs } from './time-axis.ts';
import './timeline.css';

const LEFT_PX = 62;
const RIGHT_PX = 24;
const SLIM_MARGIN_PX = 10;
const KEYBOARD_STEPS = 120;

interface TimelineProps {
  /** One line, with the events as dots and no chart. */
  isSlim?: boolean;
  /** Further buttons, which stand at its end. */
  children?: ReactNode;
}

/** Playback controls, and the run so far on one time axis that can be scrubbed. */
export function Timeline({ isSlim = false, children }: TimelineProps): ReactElement {
  const text = useText(TIMELINE_TEXT);
  const plot = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(plot);
  const spanMs = useSpanMs();
  const [leftPx, rightPx] = isSlim ? [SLIM_MARGIN_PX, SLIM_MARGIN_PX] : [LEFT_PX, RIGHT_PX];
  const x = useMemo(() => timeScale(spanMs, leftPx, width - rightPx), [spanMs, width, leftPx, rightPx]);
  const railY = isSlim ? height / 2 : height - 27;
  const ticks = isSlim ? [] : timeTicks(spanMs, width - leftPx - rightPx);
  return (
    <section className="timeline panel" aria-label={text.timeline} data-slim={isSlim}>
      <Controls isSlim={isSlim} />
      <div ref={plot} className="timeline-plot">
        {width > 0 && (
          <>
            <svg width={width} height={height} role="img" aria-label={isSlim ? text.timeline : text.requests}>
              {!isSlim && <RequestsChart x={x} top={7} bottom={railY - 24} />}
              <line className="timeline-rail" x1={x(0)} x2={x(spanMs)} y1={railY} y2={railY} />
              {ticks.map(({ atMs, label }) => (
                <text key={atMs} className="muted-ink" x={x(atMs)} y={height - 7} textAnchor="middle">
                  {label}
                </text>
              ))}
              <EventMarks x={x} y={railY} />
            </svg>
            <Scrubber x={x} />
          </>
        )}
      </div>
      {children && <div className="timeline-tools">{children}</div>}
    </section>
  );
}

function Scrubber({ x }: { x: TimeScale }): ReactElement {
  const { spanMs } = x;
  const text = useText(TIMELINE_TEXT);
  const controller = useController();
  const toPixel = (ms: number): number => Math.round(x(ms) * 2) / 2;
  const nowPx = useFrame(({ nowMs }) => toPixel(nowMs));
  const endPx = useFrame(({ endMs }) => toPixel(endMs));
  const stillMs = useFrame(({ nowMs, playback }) => (playback.state === 'playing' ? undefined : nowMs));
  const seek = (toMs: (nowMs: number) => number): void => {
    const { nowMs = 0, endMs = 0 } = controller.store.getState().frame ?? {};
    controller.scrubTo(Math.min(endMs, Math.max(0, toMs(nowMs))));
  };
  const follow = ({ clientX, currentTarget }: React.PointerEvent<HTMLElement>): void =>
    seek(() => x.invert(clientX - currentTarget.getBoundingClientRect().left));
  const stepMs = spanMs / KEYBOARD_STEPS;
  const keyMoves: Record<string, number> = {
    ArrowLeft: -stepMs,
    ArrowRight: stepMs,
    Home: -Infinity,
    End: Infinity,
  };
  return (
    <div
      className="timeline-scrubber"
      role="slider"
      tabIndex={0}
      data-now={stillMs}
      aria-label={text.timeline}
      aria-valuemin={0}
      aria-valuemax={spanMs}
      aria-valuenow={Math.round(x.invert(nowPx))}
      aria-valuetext={formatClock(Math.max(0, x.invert(nowPx)), 1)}
      onPointerDown={(event) => (event.currentTarget.setPointerCapture(event.pointerId), follow(event))}
      onPointerMove={(event) => event.currentTarget.hasPointerCapture(event.pointerId) && follow(event)}
      onKeyDown={(event) =>
        event.key in keyMoves && (event.preventDefault(), seek((nowMs) => nowMs + keyMoves[event.key]))
      }
    >
      {endPx > nowPx && (
        <span className="timeline-future" style={{ left: nowPx, width: endPx - nowPx + 8 }} />
      )}
      <span className="timeline-playhead" style={{ translate: `${nowPx}px` }} />
    </div>
  );
}
