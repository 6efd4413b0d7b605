import type { KeyboardEvent, MouseEvent } from 'react';
import type { NamedKey } from './named-keys.ts';
import type { Grid, Rect } from './layout.ts';
import { useGuess } from './use-scene.ts';

/** The shelf's handlers, with which a click or the arrow keys choose the key that is expected to go next. */
export function useGuessing(
  keys: readonly (string | undefined)[],
  namedKeys: readonly NamedKey[],
  grid: Grid,
  shelf: Rect,
): { onClick: (event: MouseEvent) => void; onKeyDown: (event: KeyboardEvent) => void } {
  const [guess, setGuess] = useGuess();
  const choose = (place: number): void => {
    // After an eviction, the newcomer is drawn in the victim's place.
    const key = namedKeys.find(({ at }) => at === place)?.key ?? keys[place];
    if (key !== undefined) setGuess(key);
  };
  return {
    onClick({ clientX, clientY, currentTarget }) {
      const { left, top } = currentTarget.getBoundingClientRect();
      choose(grid.placeAt(clientX - left + shelf.x, clientY - top + shelf.y));
    },
    onKeyDown(event) {
      const by = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -grid.columns, ArrowDown: grid.columns }[event.key];
      if (by === undefined) return;
      event.preventDefault();
      event.stopPropagation();
      const from = guess ? keys.indexOf(guess.key) : -1;
      let place = from < 0 ? keys.findIndex((key) => key !== undefined) : from + by;
      while (place >= 0 && place < keys.length && keys[place] === undefined) place += by;
      choose(place);
    },
  };
}
