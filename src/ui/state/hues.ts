import { shallow } from 'zustand/shallow';
import type { MemberState } from '../../lab/history/member-state.ts';
import { shardColour } from '../theme/palette.ts';
import { perFrame } from './members.ts';

/** Each server's shard, as a number for the palette. A shard keeps its hue through failovers. */
export const huesOf = perFrame(
  (members) => new Map(members.flatMap(({ name, shard }) => (shard === undefined ? [] : [[name, shard]]))),
);

/** The CSS colour that a member has wherever it is drawn or named. */
export function colourOf(member: MemberState): string {
  if (member.role === 'sentinel') return 'var(--vote)';
  if (member.role === 'client' || member.role === 'spare') return 'var(--muted)';
  return shardColour(member.shard ?? 0);
}

type NameColours = ReadonlyMap<string, string | undefined>;

let latestColours: NameColours = new Map();

/** The same object for as long as no colour changes, so that hundreds of log lines are not drawn again. */
export const nameColoursOf = perFrame((members) => {
  const colours = new Map(
    members.map((each) => [each.name, each.role === 'client' ? undefined : colourOf(each)]),
  );
  if (!shallow<NameColours>(colours, latestColours)) latestColours = colours;
  return latestColours;
});
