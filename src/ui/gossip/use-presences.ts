import { useMemo } from 'react';
import { useFrame } from '../state/hooks.ts';
import { perFrame } from '../state/members.ts';
import type { Presence } from './scene.ts';

const presencesAsText = perFrame((members) =>
  JSON.stringify(
    members.filter(({ role }) => role !== 'client').map(({ name, role, status }) => ({ name, role, status })),
  ),
);

/** The nodes, as a list that stays the same until one changes its role or its status. */
export function usePresences(): readonly Presence[] {
  const text = useFrame(({ members }) => presencesAsText(members));
  return useMemo(() => JSON.parse(text) as Presence[], [text]);
}
