import type { LabEvent } from '../lab/history/events.ts';
import type { Frame } from '../worker/frame.ts';

type Moment = Pick<Frame, 'nowMs' | 'events'>;

/** What the playhead has passed from one frame to the next. An action adds to an instant that the first had reached already. */
export function eventsBetween(before: Moment, after: Moment): LabEvent[] {
  const seenCount = before.events.filter(({ atMs }) => atMs === before.nowMs).length;
  return after.events
    .filter(({ atMs }) => atMs >= before.nowMs && atMs <= after.nowMs)
    .filter(({ atMs }, index) => atMs > before.nowMs || index >= seenCount);
}
