import { shallow } from 'zustand/shallow';
import type { MemberState } from '../../lab/history/member-state.ts';
import { shardColour } from '../theme/palette.ts';

const cache = new WeakMap<readonly MemberState[], Map<string, number>>();

/** Each server's shard, as a number for the palette. A shard keeps its hue through failovers. */
export function huesOf(members: readonly MemberState[]): Map<string, number> {
  const known = cache.get(members);
  if (known) return known;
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
  cache.set(members, hues);
  return hues;
}

export function isServer({ role }: MemberState): boolean {
  return role !== 'sentinel' && role !== 'client';
}

/** The CSS colour that a member has wherever it is drawn or named. */
export function colourOf(member: MemberState, members: readonly MemberState[]): string {
  if (member.role === 'sentinel') return 'var(--vote)';
  if (member.role === 'client' || member.role === 'spare') return 'var(--muted)';
  return shardColour(huesOf(members).get(member.name) ?? 0);
}

type NameColours = ReadonlyMap<string, string | undefined>;

const coloursByMembers = new WeakMap<readonly MemberState[], NameColours>();
let latestColours: NameColours = new Map();

/** The same object for as long as no colour changes, so that hundreds of log lines are not drawn again. */
export function nameColoursOf(members: readonly MemberState[]): NameColours {
  const known = coloursByMembers.get(members);
  if (known) return known;
  const colours = new Map(
    members.map((each) => [each.name, each.role === 'client' ? undefined : colourOf(each, members)]),
  );
  if (!shallow<NameColours>(colours, latestColours)) latestColours = colours;
  coloursByMembers.set(members, latestColours);
  return latestColours;
}
