import type { ReactElement } from 'react';
import { useFrame } from '../state/hooks.ts';
import { nameColoursOf } from '../state/hues.ts';

/** A sentence in which each member's name has that member's colour. */
export function Named({ children }: { children: string }): ReactElement {
  const colours = useFrame(({ members }) => nameColoursOf(members));
  const pieces = children.split(/([A-Za-z\d](?:[\w.-]*\w)?)/).map((piece, index) =>
    colours.has(piece) ? (
      <b key={index} style={{ color: colours.get(piece) }}>
        {piece}
      </b>
    ) : (
      piece
    ),
  );
  return <>{pieces}</>;
}
