import { shallow } from 'zustand/shallow';
import type { MemberState } from '../../lab/history/member-state.ts';
import { shardColour } from '../theme/palette.ts';
import { isServer, perFrame } from './members.ts';

/** Each server's shard, as a number for the palette. A shard keeps its hue through failovers. */
export const huesOf = perFrame((members) => {
  const servers = new Map(members.filter(isServer).map((member) => [member.name, member]));
  const founders = [...servers.values()].filter(({ origin }) => !servers.has(origin.replicaOf ?? ''));
  const founderHues = new Map(founders.map(({ name }, index) => [name, index]));
  const climb = (from: MemberState, parentOf: (member: MemberState) => string | undefined): MemberState => {
    let member = from;
    // Two servers can each be told to follow the other.
    for (let steps = 0; steps < servers.size; steps++) {
      const parent = servers.get(parentOf(member) ?? '');
      if (!parent) break;
      member = parent;
    }
    return member;
  };
  const hues = new Map<string, number>();
  for (const server of servers.values()) {
    const founder = climb(
      climb(server, ({ follows }) => follows),
      ({ origin }) => origin.replicaOf,
    );
    hues.set(server.name, founderHues.get(founder.name) ?? 0);
  }
  return hues;
});

/** The CSS colour that a member has wherever it is drawn or named. */
export function colourOf(member: MemberState, members: readonly MemberState[]): string {
  if (member.role === 'sentinel') return 'var(--vote)';
  if (member.role === 'client' || member.role === 'spare') return 'var(--muted)';
  return shardColour(huesOf(members).get(member.name) ?? 0);
}

type NameColours = ReadonlyMap<string, string | undefined>;

let latestColours: NameColours = new Map();

/** The same object for as long as no colour changes, so that hundreds of log lines are not drawn again. */
export const nameColoursOf = perFrame((members) => {
  const colours = new Map(
    members.map((each) => [each.name, each.role === 'client' ? undefined : colourOf(each, members)]),
  );
  if (!shallow<NameColours>(colours, latestColours)) latestColours = colours;
  return latestColours;
});
