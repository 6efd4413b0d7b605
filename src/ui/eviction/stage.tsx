import { type KeyboardEvent, type MouseEvent, type ReactElement, useId, useRef } from 'react';
import type { Scene } from '../../lab/eviction/scene.ts';
import type { Contents } from '../../lab/eviction/watch.ts';
import { formatBytes, formatClock, formatShare } from '../common/format.ts';
import { type PictureBox, usePictureBox } from '../picture/use-picture-box.ts';
import { useText } from '../text/text.ts';
import { type Figure, figuresOf } from './cast.ts';
import { heatScale } from './heat.ts';
import { gridIn, HEADING_EM, lettersIn, placed, type Rect, shortened, stageLayout } from './layout.ts';
import { Links } from './links.tsx';
import { Pool } from './pool.tsx';
import { Squares } from './squares.tsx';
import { detailOf, EVICTION_TEXT } from './text.ts';
import { Tile, type TileProps } from './tile.tsx';
import { useGuess } from './use-scene.ts';

interface StageProps {
  scene: Scene;
  contents: Contents;
}

/** The shelf of keys, with the way in and the way out on one side and the pool on the other. */
export function Stage(props: StageProps): ReactElement {
  const root = useRef<HTMLDivElement>(null);
  const box = usePictureBox(root);
  return (
    <div className="eviction-stage" ref={root}>
      {box.em > 0 && box.height > 0 && <Laid key={`${box.width}/${box.height}`} {...props} box={box} />}
    </div>
  );
}

function Laid({ scene, contents, box }: StageProps & { box: PictureBox }): ReactElement {
  const text = useText(EVICTION_TEXT);
  const id = useId();
  const [latestGuess, setGuess] = useGuess();
  const { plot, guess, heldMs } = scene;
  const { shelf, census } = contents;
  const { em } = box;
  const layout = stageLayout(box);
  const grid = gridIn(layout.shelf, shelf.placeCount, em);
  const heatOf = heatScale(shelf, census.measure);
  const isCrowded = grid.lines === 0;
  const figures = figuresOf(scene, contents, isCrowded);
  const eviction = plot.kind === 'eviction' ? plot : undefined;
  const rectOf = ({ at }: Figure): Rect => (typeof at === 'number' ? grid.rectOf(at) : layout[at]);

  const tagOf = ({ key, role, at }: Figure): string | undefined => {
    if (role === 'waiting') return plot.kind === 'arrival' && plot.arrival === 'sent' ? text.sent : text.needsRoom;
    if (role === 'missed') return text.missedTag[census.measure];
    if (role === 'victim' && eviction?.further.count && at === 'exit') return text.andMore(eviction.further.count);
    if (key === guess && (!role || role === 'picked')) return text.yourGuess;
    const times = eviction?.sample.filter((each) => each === key).length ?? 0;
    return role === 'picked' && times > 1 ? text.pickedTimes(times) : role && text.tags[role];
  };
  const tileOf = (figure: Figure, rect: Rect, lines: number): TileProps => {
    const { key, amount, state, role } = figure;
    return {
      ...rect,
      name: shortened(key, lettersIn(rect.width, lines > 2 ? 1.15 * em : em)),
      detail: lines > 1 && amount !== undefined ? detailOf(text, census, amount, state) : undefined,
      tag: lines > 2 ? tagOf(figure) : undefined,
      heat: amount === undefined ? 0 : Math.round(heatOf(amount) * 50) / 50,
      state: state === 'justRead' && plot.kind !== 'live' ? 'plain' : state,
      role,
    };
  };

  const guessPlace = (place: number): void => {
    const key = figures.find(({ at }) => at === place)?.key ?? shelf.keys[place];
    if (key !== undefined) setGuess(key);
  };
  const onClick = ({ clientX, clientY, currentTarget }: MouseEvent): void => {
    const { left, top } = currentTarget.getBoundingClientRect();
    guessPlace(grid.placeAt(clientX - left + layout.shelf.x, clientY - top + layout.shelf.y));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const by = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -grid.columns, ArrowDown: grid.columns }[event.key];
    if (by === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    const from = shelf.keys.indexOf(latestGuess?.key ?? '');
    let place = from < 0 ? shelf.keys.findIndex((key) => key !== undefined) : from + by;
    while (place >= 0 && place < shelf.keys.length && shelf.keys[place] === undefined) place += by;
    guessPlace(place);
  };

  // A crowded shelf has only rings, so the keys that matter most are named beside it.
  const cards = figures.flatMap((figure) => {
    const beside = { entered: layout.entrance, victim: layout.exit, missed: layout.aside }[figure.role as string];
    return isCrowded && beside && typeof figure.at === 'number' ? { figure, rect: beside } : [];
  });
  const shelvedCount = shelf.keys.filter((key) => key !== undefined).length + (shelf.newcomer ? 1 : 0);
  const isOver = census.isOutOfMemory || (census.isOverLimit && plot.kind !== 'live' && eviction?.beat !== 'done');
  const keyCount = census.keyCount - (eviction?.beat === 'done' ? 1 + eviction.further.count : 0);
  const status =
    census.maxBytes === 0 || census.ignoresLimit
      ? text.holds(keyCount)
      : isOver
        ? text.overLimit(keyCount)
        : census.isFull
          ? text.full(keyCount)
          : text.partly(formatShare(census.usedBytes / census.maxBytes), keyCount);
  const remarks = [
    shelvedCount < census.keyCount ? text.drawn(shelvedCount) : undefined,
    heldMs === undefined ? undefined : text.heldAt(formatClock(heldMs, 1)),
    census.maxBytes > 0 ? text.limitOf(scene.node, formatBytes(census.maxBytes)) : scene.node,
  ].filter((remark) => remark !== undefined);
  const shown = figures.toSorted((a, b) => (a.key < b.key ? -1 : 1));
  const isGuessShown = figures.some(({ key }) => key === guess);
  return (
    <>
      <h3 style={placed({ ...layout.shelf, y: layout.shelf.y - HEADING_EM * em, height: HEADING_EM * em })}>
        <b data-tone={isOver ? 'fault' : undefined}>{status}</b>
        <span>{remarks.slice(0, Math.floor((layout.shelf.width / em - 15) / 11)).join(' · ')}</span>
      </h3>
      <div
        className="eviction-shelf"
        role="listbox"
        tabIndex={0}
        aria-label={text.shelf}
        aria-activedescendant={isGuessShown ? id : undefined}
        data-over={isOver}
        data-lines={grid.lines}
        style={placed(layout.shelf)}
        onClick={onClick}
        onKeyDown={onKeyDown}
      >
        <div style={{ translate: `${-layout.shelf.x}px ${-layout.shelf.y}px` }}>
          {isCrowded && <Squares shelf={shelf} grid={grid} heatOf={heatOf} />}
          {shown.map((figure, index) => {
            const isShelved = typeof figure.at === 'number';
            const isTwin = shown[index - 1]?.key === figure.key;
            const props = tileOf(figure, rectOf(figure), isShelved ? grid.lines : 3);
            return (
              <Tile
                key={isTwin ? `${figure.key}/${figure.at}` : figure.key}
                {...props}
                id={figure.key === guess && !isTwin ? id : undefined}
                name={isShelved && isCrowded ? figure.key : props.name}
                isGuess={figure.key === guess}
                form={!isShelved ? 'card' : isCrowded ? 'ring' : undefined}
              />
            );
          })}
        </div>
      </div>
      {cards.map(({ figure, rect }) => (
        <Tile key={figure.role} {...tileOf(figure, rect, 3)} form="card" />
      ))}
      <Links layout={layout} em={em} figures={figures} cards={cards} rectOf={rectOf} />
      <Pool
        layout={layout}
        em={em}
        contents={contents}
        eviction={eviction}
        originOf={(key) => {
          const figure = figures.find((each) => each.key === key);
          return figure && rectOf(figure);
        }}
      />
    </>
  );
}
