import type { ReactElement } from 'react';
import { Named } from '../common/named.tsx';
import { isPossible, type Move } from './move.ts';

interface MoveItemProps {
  label: string;
  move: Move;
  /** The shape of the card that it adds. */
  shape?: 'master' | 'replica' | 'sentinel' | 'client';
  isFirst?: boolean;
  onChoose: (move: Move) => void;
}

/** A line of a menu: what it does or, where it cannot be done, why not. */
export function MoveItem({ label, move, shape, isFirst, onChoose }: MoveItemProps): ReactElement {
  return (
    <button
      className="build-item"
      aria-label={label}
      aria-description={move.sentence}
      aria-disabled={!isPossible(move)}
      data-harmful={move.isHarmful}
      // oxlint-disable-next-line jsx-a11y/no-autofocus -- A menu that a key opens must take the focus.
      autoFocus={isFirst}
      onClick={() => isPossible(move) && onChoose(move)}
    >
      {shape && <i data-shape={shape} />}
      <b>{label}</b>
      <span>
        <Named>{move.sentence}</Named>
      </span>
    </button>
  );
}
