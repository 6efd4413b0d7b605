import type { ReactElement } from 'react';
import { useFrame } from '../state/hooks.ts';
import { colourOf } from '../state/hues.ts';

/** A sentence in which each member's name has that member's colour. */
export function Named({ children }: { children: string }): ReactElement {
  const members = useFrame((frame) => frame.members);
  const pieces = children.split(/([A-Za-z\d](?:[\w.-]*\w)?)/).map((piece, index) => {
    const member = index % 2 === 1 && members.find(({ name }) => name === piece);
    if (!member) return piece;
    return (
      <b key={index} style={{ color: member.role === 'client' ? undefined : colourOf(member, members) }}>
        {piece}
      </b>
    );
  });
  return <>{pieces}</>;
}
