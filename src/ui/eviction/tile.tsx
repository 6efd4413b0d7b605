import { type CSSProperties, memo, type ReactElement } from 'react';
import type { KeyState } from '../../lab/eviction/shelf.ts';
import { placed, type Rect } from './layout.ts';

/** A key's part in the eviction on show. `left` is a victim of the past. */
export type Role = 'picked' | 'missed' | 'victim' | 'left' | 'waiting' | 'refused' | 'entered';

export interface TileProps extends Rect {
  id?: string;
  name: string;
  /** Its idle time, counter or TTL, in words. */
  detail?: string;
  tag?: string;
  /** The key whose place it took. */
  displaced?: string;
  heat: number;
  state: KeyState;
  role?: Role;
  /** Undefined for a key that cannot be guessed. */
  isGuess?: boolean;
  /** A card stands beside the shelf, and a ring marks one square of a crowd. */
  form?: 'card' | 'ring';
}

/** In fifty steps, so that a tile is not drawn again for a change that nobody could see. */
export function roundedHeat(heat: number): number {
  return Math.round(heat * 50) / 50;
}

/** One named key. It glides when its rectangle changes. */
export const Tile = memo(function Tile(props: TileProps): ReactElement {
  const { id, name, detail, tag, displaced, heat, state, role, isGuess, form } = props;
  return (
    <div
      id={id}
      className="eviction-tile"
      role={isGuess === undefined ? undefined : 'option'}
      aria-selected={isGuess}
      data-state={state}
      data-role={role}
      data-form={form}
      style={{ ...placed(props), '--heat': heat } as CSSProperties}
    >
      <b className={form === 'ring' ? 'visually-hidden' : undefined}>{name}</b>
      {detail && <span>{detail}</span>}
      {displaced ? <s>{displaced}</s> : tag && <em>{tag}</em>}
    </div>
  );
});
