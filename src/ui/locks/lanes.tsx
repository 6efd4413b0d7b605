import { type ReactElement, useRef } from 'react';
import type { LockPicture } from '../../lab/probes/locks.ts';
import { usePictureBox } from '../picture/use-picture-box.ts';
import { ROLE_TEXT } from '../text/roles.ts';
import { useText } from '../text/text.ts';
import { workerColour } from './colours.ts';
import { type Label, Labels } from './labels.tsx';
import { type Band, boxOf, type Layout, layoutOf } from './layout.ts';
import { serverLabels, ServerLane } from './server-lane.tsx';
import { storeLabels, StoreLane } from './store-lane.tsx';
import { LOCKS_TEXT } from './text.ts';
import { workerLabels, WorkerLane } from './worker-lane.tsx';
import './lanes.css';

/** In em. */
const TICK_SPACING = 7;
const TWO_LINE_NAME = 2.1;

/** Who believes that it holds the lock, against what Redis has and what the counter suffers. */
export function Lanes({ picture }: { picture: LockPicture }): ReactElement {
  const text = useText(LOCKS_TEXT);
  const element = useRef<HTMLDivElement>(null);
  const box = usePictureBox(element);
  const layout = layoutOf(picture, box, text);
  const { x, em, axis, banner, servers, store } = layout;
  const alarm = { ...banner, bottom: store.top - 0.5 * em };
  return (
    <div className="lock-lanes" ref={element} tabIndex={axis.bottom > box.height + 1 ? 0 : undefined}>
      {em > 0 && (
        <svg role="img" aria-label={text.lanes} height={Math.floor(axis.bottom)}>
          {[...picture.overlaps, ...picture.stalls].map((span) => (
            <rect key={span.fromMs} className="lock-alarm" {...boxOf(layout, span, alarm)} />
          ))}
          {!picture.isKept && (
            <line
              className="lock-now"
              x1={x(picture.untilMs)}
              x2={x(picture.untilMs)}
              y1={(servers.at(0) ?? banner).top}
              y2={axis.top}
            />
          )}
          {picture.servers.map(({ name }, index) => (
            <ServerLane key={name} layout={layout} index={index} />
          ))}
          {picture.workers.map(({ name }, index) => (
            <WorkerLane key={name} layout={layout} index={index} />
          ))}
          <StoreLane layout={layout} />
          {faultsIn(layout).map(({ atMs, band }, index) => (
            <line
              key={index}
              className="lock-fault"
              x1={x(atMs)}
              x2={x(atMs)}
              y1={band.top}
              y2={band.bottom}
            />
          ))}
          <Names layout={layout} />
          <Labels
            labels={[
              ...serverLabels(layout),
              ...workerLabels(layout),
              ...storeLabels(layout),
              ...otherLabels(layout),
            ]}
            leastX={x(picture.fromMs)}
            mostX={box.width}
            em={em}
          />
        </svg>
      )}
    </div>
  );
}

function faultsIn({ picture, servers, workers }: Layout): (LockPicture['faults'][number] & { band: Band })[] {
  const [names, bands] = [
    [...picture.servers, ...picture.workers].map(({ name }) => name),
    [...servers, ...workers],
  ];
  return picture.faults.flatMap((fault) =>
    names.includes(fault.name) ? { ...fault, band: bands[names.indexOf(fault.name)] } : [],
  );
}

function otherLabels(layout: Layout): Label[] {
  const { picture, x, em, text, banner, axis } = layout;
  const ticks = x.ticks(Math.max(2, (x(picture.toMs) - x(picture.fromMs)) / (TICK_SPACING * em)));
  const colour = 'var(--fault)';
  const above = (texts: string[], fromMs: number, toMs: number): Label => ({
    texts,
    x: x((fromMs + toMs) / 2),
    y: banner.middle,
    anchors: ['middle'],
    hasHalo: true,
    rank: 1,
    colour,
  });
  return [
    ...picture.overlaps.map(({ fromMs, toMs, value }) =>
      above(picture.settings.kind === 'none' ? text.workTogether : text.overlap(value), fromMs, toMs),
    ),
    ...picture.stalls.map(({ fromMs, toMs }) => above(text.stuck, fromMs, toMs)),
    ...faultsIn(layout).map(({ atMs, kind, others = [], band }): Label => ({
      texts: text.faults[kind](others.join(', ')),
      x: x(atMs),
      y: Math.min(band.middle, band.top + 0.7 * em),
      anchors: ['start', 'end'],
      hasHalo: true,
      rank: 1,
      colour,
    })),
    ...ticks.map((ms): Label => ({
      texts: [`${ms / 1000}\u00a0s`],
      x: x(ms),
      y: axis.middle,
      anchors: ['middle'],
      rank: 8,
      colour: 'var(--muted)',
    })),
  ];
}

/** Each lane's name, and what it is where there is room. */
function Names({ layout }: { layout: Layout }): ReactElement {
  const { picture, text, em, servers, workers, store, axis, x } = layout;
  const roles = { ...useText(ROLE_TEXT), down: text.dead, gone: text.dead };
  const isWide = x(picture.fromMs) > 5 * em;
  const lanes = [
    ...(picture.servers.length === 1
      ? [{ name: 'Redis', note: text.lockKey, band: servers[0], colour: undefined }]
      : picture.servers.map(({ name, role }, index) => ({
          name,
          note: roles[role],
          band: servers[index],
          colour: undefined,
        }))),
    ...picture.workers.map(({ name, isReader }, index) => ({
      name,
      note: isReader ? text.reader : text.worker,
      band: workers[index],
      colour: workerColour(name),
    })),
    { name: text.counter, note: isWide ? text.inDatabase : '', band: store, colour: undefined },
  ];
  return (
    <g>
      {picture.servers.length > 1 && (
        <text className="lock-name" y={servers[0].top - 0.7 * em}>
          Redis
        </text>
      )}
      {lanes.map(({ name, note, band, colour }) => {
        const isTall = note !== '' && band.bottom - band.top >= TWO_LINE_NAME * em;
        const isBeside = !isTall && isWide && name.length <= 3 && name !== text.counter;
        return (
          <g key={name}>
            <text className="lock-name" y={band.middle - (isTall ? 0.58 * em : 0)} style={{ fill: colour }}>
              {name}
            </text>
            {(isTall || isBeside) && (
              <text
                className="muted-ink"
                x={isTall ? 0 : 2.4 * em}
                y={band.middle + (isTall ? 0.58 * em : 0)}
              >
                {note}
              </text>
            )}
          </g>
        );
      })}
      <text className="muted-ink" y={axis.middle}>
        {text.time}
      </text>
    </g>
  );
}
