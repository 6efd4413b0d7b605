import type { ReactElement } from 'react';
import type { JudgedAccess } from '../../lab/locks/state.ts';
import { workerColour } from './colours.ts';
import type { Label } from './labels.tsx';
import { type Band, boxOf, type Layout } from './layout.ts';

/** In em: the room that the words need on a read, on the counter, and on a counter that has lost an update. */
const READ_LABEL = 4.6;
const VALUE_LABEL = 1.25;
const LOSS_LABEL = 9;
const FEW_WORKERS = 3;
const VERDICT_COLOURS = {
  ok: undefined,
  lost: 'var(--fault)',
  torn: 'var(--fault)',
  fenced: 'var(--recovery)',
};

function colourOf({ judgement, worker }: JudgedAccess): string {
  return VERDICT_COLOURS[judgement] ?? workerColour(worker);
}

function bandOf({ picture, workers, store }: Layout, { worker }: JudgedAccess): Band {
  return workers[picture.workers.findIndex(({ name }) => name === worker)] ?? store;
}

/** The counter's value over time, with an arrow up for each read and down for each write. */
export function StoreLane({ layout }: { layout: Layout }): ReactElement {
  const { picture, store, x, em } = layout;
  const head = 0.32 * em;
  return (
    <g>
      {picture.values.map((span) => (
        <rect
          key={span.fromMs}
          className="lock-value"
          data-loss={span.value.isLoss}
          {...boxOf(layout, span, store)}
        />
      ))}
      {picture.accesses.map((access) => {
        const { atMs, job, kind, judgement, isRefused } = access;
        const [top, bottom] = [bandOf(layout, access).bottom, store.top - (isRefused ? 0.3 * em : 0)];
        const [tipY, backY] =
          kind === 'read' && !isRefused ? [top, top + 2 * head] : [bottom, bottom - 2 * head];
        return (
          <g
            key={`${atMs}/${job}`}
            className="lock-access"
            data-judgement={judgement}
            style={{ color: colourOf(access) }}
            transform={`translate(${x(atMs)})`}
          >
            <line y1={top + 2} y2={bottom - 2} />
            <path d={`M0,${tipY}L${head},${backY}H${-head}Z`} />
            {isRefused && <rect x={-1.1 * em} y={bottom} width={2.2 * em} height={0.4 * em} rx={0.2 * em} />}
          </g>
        );
      })}
    </g>
  );
}

export function storeLabels(layout: Layout): Label[] {
  const { picture, store, x, em, text, isRoomy } = layout;
  const isJobNarrow = x(picture.settings.workMs) - x(0) < READ_LABEL * em;
  const wordsOf = ({ kind, judgement, token = 0, contents: { value, fence } }: JudgedAccess): string[] => {
    if (judgement === 'fenced') return text.refused(token, fence);
    return text.accesses[judgement === 'ok' ? kind : judgement](value);
  };
  const anchorsOf = ({ kind, atMs }: JudgedAccess): Label['anchors'] => {
    if (kind === 'read') return isJobNarrow || !isRoomy ? ['end', 'start'] : ['start', 'end'];
    return x(picture.toMs) - x(atMs) > READ_LABEL * em ? ['start'] : ['start', 'end'];
  };
  const last = picture.values.at(-1) as (typeof picture.values)[number];
  const lastEm = (x(last.toMs) - x(last.fromMs)) / em;
  const hasRoomBeyond = lastEm < LOSS_LABEL && x(picture.toMs) - x(last.toMs) > READ_LABEL * em;
  const beyond = { x: x(last.toMs), y: store.middle, rank: 2, colour: 'var(--fault)' };
  const { value: lastValue, updates: lastUpdates } = last.value;
  const afterLoss: Label =
    lastEm < VALUE_LABEL
      ? { ...beyond, texts: [...text.fallsShort(lastValue, lastUpdates), String(lastValue)] }
      : { ...beyond, texts: hasRoomBeyond ? text.shouldBe(lastUpdates) : [], scale: 1.3 };
  return [
    ...(last.value.isLoss ? [afterLoss] : []),
    ...picture.values.map(({ fromMs, toMs, value: { value, updates, isLoss } }): Label => ({
      texts: [
        ...(isLoss && !(hasRoomBeyond && toMs === last.toMs) ? text.fallsShort(value, updates) : []),
        String(value),
      ],
      x: x(fromMs),
      y: store.middle,
      mostX: x(toMs),
      scale: 1.3,
      rank: 2,
      colour: isLoss ? 'var(--on-fill)' : undefined,
    })),
    ...picture.accesses
      .filter(({ judgement }) => isRoomy || picture.workers.length <= FEW_WORKERS || judgement !== 'ok')
      .map((access): Label => {
        const band = bandOf(layout, access);
        const isOk = access.judgement === 'ok';
        return {
          texts: wordsOf(access),
          x: x(access.atMs) + (access.kind === 'read' ? 0.1 * em : 0),
          y: isRoomy ? band.bottom + 0.8 * em : band.middle,
          anchors: anchorsOf(access),
          hasHalo: !isRoomy || isJobNarrow,
          rank: isOk ? (access.kind === 'read' ? 3 : 3.5) : 0,
          colour: colourOf(access),
        };
      }),
  ];
}
