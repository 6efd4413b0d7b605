import { type ReactElement, useId, useRef } from 'react';
import type { Measure } from '../../lab/eviction/measures.ts';
import type { Scene } from '../../lab/eviction/scene.ts';
import type { Contents } from '../../lab/eviction/watch.ts';
import { type PictureBox, usePictureBox } from '../picture/use-picture-box.ts';
import { useText } from '../text/text.ts';
import { type NamedKey, namedKeysOf } from './named-keys.ts';
import { heatScale } from './heat.ts';
import { gridIn, lettersIn, placed, type Rect, shortened, stageLayout } from './layout.ts';
import { Links } from './links.tsx';
import { Pool } from './pool.tsx';
import { isShownOverLimit, ShelfHeading } from './shelf-heading.tsx';
import { Squares } from './squares.tsx';
import { detailOf, EVICTION_TEXT, type EvictionText } from './text.ts';
import { roundedHeat, Tile, type TileProps } from './tile.tsx';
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
      {box.em > 0 && box.height > 0 && <MeasuredStage {...props} box={box} />}
    </div>
  );
}

function MeasuredStage({ scene, contents, box }: StageProps & { box: PictureBox }): ReactElement {
  const text = useText(EVICTION_TEXT);
  const id = useId();
  const { plot, guess } = scene;
  const { shelf, census } = contents;
  const { em } = box;
  const layout = stageLayout(box);
  const grid = gridIn(layout.shelf, shelf.placeCount, em);
  const heatOf = heatScale(shelf, census.measure);
  const isCrowded = grid.lines === 0;
  const namedKeys = namedKeysOf(scene, contents, isCrowded);
  const eviction = plot.kind === 'eviction' ? plot : undefined;
  const rectOf = ({ at }: NamedKey): Rect =>
    typeof at === 'number' ? grid.rectOf(at) : (layout[at] ?? layout.exit);

  const tileOf = (named: NamedKey, rect: Rect, lines: number): TileProps => {
    const { key, amount, state, role } = named;
    return {
      ...rect,
      name: shortened(key, lettersIn(rect.width, lines > 2 ? 1.15 * em : em)),
      detail: lines > 1 && amount !== undefined ? detailOf(text, census, amount, state) : undefined,
      tag:
        lines > 2
          ? tagOf(text, named, scene, census.measure, lettersIn(rect.width, 0.92 * em) - 1)
          : undefined,
      heat: amount === undefined ? 0 : roundedHeat(heatOf(amount)),
      state: state === 'justRead' && plot.kind !== 'live' ? 'plain' : state,
      role,
    };
  };

  const guessing = useGuessing(shelf.keys, namedKeys, grid, layout.shelf);

  // A crowded shelf has only rings, so the keys that matter most are named beside it.
  const cards = namedKeys.flatMap((named) => {
    const beside = { entered: layout.entrance, victim: layout.exit, missed: layout.aside }[
      named.role as string
    ];
    return isCrowded && beside && typeof named.at === 'number' ? { named, rect: beside } : [];
  });
  const isOver = isShownOverLimit(scene, contents);
  // The order in the page must not change, as an element that is moved there does not glide.
  const shown = namedKeys.toSorted((a, b) => (a.key < b.key ? -1 : 1));
  const isGuessShown = namedKeys.some(({ key }) => key === guess);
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
          {shown.map((named, index) => {
            const isShelved = typeof named.at === 'number';
            // A key can be drawn twice, as when it has just been evicted and is already back at the entrance.
            const isTwin = shown[index - 1]?.key === named.key;
            const props = tileOf(named, rectOf(named), isShelved ? grid.lines : 3);
            return (
              <Tile
                key={isTwin ? `${named.key}/${named.at}` : named.key}
                {...props}
                id={named.key === guess && !isTwin ? id : undefined}
                name={isShelved && isCrowded ? named.key : props.name}
                isGuess={named.key === guess}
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
          !namedKeys.some(({ at }) => at === door) &&
          !cards.some(({ rect }) => rect === layout[door]) && (
            <p key={door} className="eviction-door" style={placed(layout[door])}>
              {text[door]}
            </p>
          ),
      )}
      {cards.map(({ named, rect }) => (
        <Tile key={named.role} {...tileOf(named, rect, 3)} form="card" />
      ))}
      <Links layout={layout} em={em} namedKeys={namedKeys} cards={cards} rectOf={rectOf} />
      <Pool
        layout={layout}
        em={em}
        contents={contents}
        eviction={eviction}
        originOf={(key) => {
          const named = namedKeys.find((each) => each.key === key);
          return named && rectOf(named);
        }}
      />
    </>
  );
}

/** The words that say a key's role, in at most that many letters where there is a choice. */
function tagOf(
  text: EvictionText,
  { key, role, at, amount }: NamedKey,
  { plot, guess }: Scene,
  measure: Measure,
  letters: number,
): string | undefined {
  const eviction = plot.kind === 'eviction' ? plot : undefined;
  if (role === 'waiting') return amount === undefined ? text.sent : text.needsRoom;
  if (role === 'entered' && eviction) {
    const replaces = text.replaces(eviction.victim.key);
    return shortened(replaces, letters) === replaces ? replaces : text.tags.entered;
  }
  if (role === 'missed') return text.missedTag[measure];
  if (role === 'victim' && eviction?.further.count && at === 'exit')
    return text.andMore(eviction.further.count);
  if (key === guess && (!role || role === 'picked')) return text.yourGuess;
  return role && text.tags[role];
}
