import { type ReactElement, useId, useRef } from 'react';
import type { Scene } from '../../lab/eviction/scene.ts';
import type { Contents } from '../../lab/eviction/watch.ts';
import { type PictureBox, usePictureBox } from '../picture/use-picture-box.ts';
import { useText } from '../text/text.ts';
import { type Figure, figuresOf } from './cast.ts';
import { heatScale } from './heat.ts';
import { gridIn, lettersIn, placed, type Rect, shortened, stageLayout } from './layout.ts';
import { Links } from './links.tsx';
import { Pool } from './pool.tsx';
import { isShownOverLimit, ShelfHeading } from './shelf-heading.tsx';
import { Squares } from './squares.tsx';
import { detailOf, EVICTION_TEXT } from './text.ts';
import { Tile, type TileProps } from './tile.tsx';
import { useGuessing } from './use-guessing.ts';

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
      {box.em > 0 && box.height > 0 && <Laid {...props} box={box} />}
    </div>
  );
}

function Laid({ scene, contents, box }: StageProps & { box: PictureBox }): ReactElement {
  const text = useText(EVICTION_TEXT);
  const id = useId();
  const { plot, guess } = scene;
  const { shelf, census } = contents;
  const { em } = box;
  const layout = stageLayout(box);
  const grid = gridIn(layout.shelf, shelf.placeCount, em);
  const heatOf = heatScale(shelf, census.measure);
  const isCrowded = grid.lines === 0;
  const figures = figuresOf(scene, contents, isCrowded);
  const eviction = plot.kind === 'eviction' ? plot : undefined;
  const rectOf = ({ at }: Figure): Rect =>
    typeof at === 'number' ? grid.rectOf(at) : (layout[at] ?? layout.exit);

  const tagOf = ({ key, role, at, amount }: Figure, letters: number): string | undefined => {
    const ifItFits = (tag: string): string | undefined => (shortened(tag, letters) === tag ? tag : undefined);
    if (role === 'waiting') return amount === undefined ? text.sent : text.needsRoom;
    if (role === 'entered' && eviction)
      return ifItFits(text.replaces(eviction.victim.key)) ?? text.tags.entered;
    if (role === 'missed') return text.missedTag[census.measure];
    if (role === 'victim' && eviction?.further.count && at === 'exit')
      return text.andMore(eviction.further.count);
    if (key === guess && (!role || role === 'picked')) return text.yourGuess;
    return role && text.tags[role];
  };
  const tileOf = (figure: Figure, rect: Rect, lines: number): TileProps => {
    const { key, amount, state, role } = figure;
    return {
      ...rect,
      name: shortened(key, lettersIn(rect.width, lines > 2 ? 1.15 * em : em)),
      detail: lines > 1 && amount !== undefined ? detailOf(text, census, amount, state) : undefined,
      tag: lines > 2 ? tagOf(figure, lettersIn(rect.width, 0.92 * em) - 1) : undefined,
      heat: amount === undefined ? 0 : Math.round(heatOf(amount) * 50) / 50,
      state: state === 'justRead' && plot.kind !== 'live' ? 'plain' : state,
      role,
    };
  };

  const guessing = useGuessing(shelf.keys, figures, grid, layout.shelf);

  // A crowded shelf has only rings, so the keys that matter most are named beside it.
  const cards = figures.flatMap((figure) => {
    const beside = { entered: layout.entrance, victim: layout.exit, missed: layout.aside }[
      figure.role as string
    ];
    return isCrowded && beside && typeof figure.at === 'number' ? { figure, rect: beside } : [];
  });
  const isOver = isShownOverLimit(scene, contents);
  const shown = figures.toSorted((a, b) => (a.key < b.key ? -1 : 1));
  const isGuessShown = figures.some(({ key }) => key === guess);
  return (
    <>
      <ShelfHeading scene={scene} contents={contents} shelf={layout.shelf} em={em} />
      <div
        className="eviction-shelf"
        role="listbox"
        tabIndex={0}
        aria-label={text.shelf}
        aria-activedescendant={isGuessShown ? id : undefined}
        data-over={isOver}
        data-lines={grid.lines}
        style={placed(layout.shelf)}
        {...guessing}
      >
        <div style={{ translate: `${-layout.shelf.x}px ${-layout.shelf.y}px` }}>
          {isCrowded && (
            <Squares
              shelf={shelf}
              grid={grid}
              heatOf={heatOf}
              flashes={plot.kind === 'live'}
              gone={eviction?.beat === 'done' ? eviction.further.keys : undefined}
            />
          )}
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
      {(['entrance', 'exit'] as const).map(
        (door) =>
          !eviction &&
          !(door === 'exit' && (census.policy === 'noeviction' || census.isOutOfMemory)) &&
          !figures.some(({ at }) => at === door) &&
          !cards.some(({ rect }) => rect === layout[door]) && (
            <p key={door} className="eviction-door" style={placed(layout[door])}>
              {text[door]}
            </p>
          ),
      )}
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
