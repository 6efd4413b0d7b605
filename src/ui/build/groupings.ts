import type { MemberState } from '../../lab/history/member-state.ts';
import { firstFew } from '../common/format.ts';
import { isServer } from '../state/members.ts';
import { freshNames, type Move, type Site } from './move.ts';

function namesOf(members: readonly MemberState[]): string[] {
  return members.map(({ name }) => name);
}

/** Cuts those names off from everyone else or, one way, blocks only what they send. */
export function cutOff({ members, text }: Site, names: readonly string[], isOneWay: boolean): Move {
  const [inside, outside] = [true, false].map((isIn) =>
    namesOf(members).filter((name) => names.includes(name) === isIn),
  );
  if (inside.length === 0 || outside.length === 0) return { sentence: text.partsNobody };
  return {
    sentence: (isOneWay ? text.cutsOneWay : text.cuts)(firstFew(inside)),
    isHarmful: true,
    actions: [{ cut: [inside, outside], ...(isOneWay && { oneWay: true }) }],
  };
}

export function sharesHost(member: MemberState, members: readonly MemberState[]): boolean {
  return members.some(({ name, host }) => host === member.host && name !== member.name);
}

/** On the first host that one of them shares already, or else on a new one. */
export function putOnOneHost(site: Site, chosen: readonly MemberState[]): Move {
  const { members, text } = site;
  const names = firstFew(namesOf(chosen));
  const fixed = chosen.find(
    ({ client }) => client && (client.kind !== 'load' || client.onlyKey !== undefined),
  );
  if (fixed) return { sentence: text.fixedHost(fixed.name) };
  if (chosen.every(({ host }) => host === chosen[0].host)) return { sentence: text.alreadyTogether(names) };
  const host = chosen.find((member) => sharesHost(member, members))?.host ?? freshNames(site, 'h')[0];
  return {
    sentence: text.groups(names),
    change: { hosts: Object.fromEntries(chosen.map(({ name }) => [name, host])) },
  };
}

/** Undefined unless one of them shares its host. */
export function separate(site: Site, chosen: readonly MemberState[]): Move | undefined {
  const { members, text } = site;
  const tenants = chosen.filter((member) => sharesHost(member, members));
  if (tenants.length === 0) return undefined;
  const spareHosts = freshNames(site, 'h', tenants.length);
  // Each goes to the host that has its own name or, if others stay on that one, to a new host.
  const isOccupied = (name: string): boolean =>
    members.some((other) => other.host === name && !tenants.includes(other));
  const hosts = tenants.map(
    ({ name }, index) => [name, isOccupied(name) ? spareHosts[index] : name] as const,
  );
  return {
    sentence: text.separates(firstFew(namesOf(tenants))),
    change: { hosts: Object.fromEntries(hosts) },
  };
}

export function remove({ members, text }: Site, chosen: readonly MemberState[]): Move {
  if (members.filter(isServer).every((server) => chosen.includes(server)))
    return { sentence: text.lastServer };
  return {
    sentence: text.removes(firstFew(namesOf(chosen))),
    isHarmful: true,
    actions: chosen.map(({ name }) => ({ remove: name })),
  };
}
