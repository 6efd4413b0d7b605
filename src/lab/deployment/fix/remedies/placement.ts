import { zonesOf } from '../../../scenario/hosts.ts';
import type { RosterEntry } from '../../../scenario/roster.ts';
import { say } from '../../words.ts';
import type { Candidate, Case, Remedies } from '../candidate.ts';
import type { Draft } from '../draft.ts';

const FEWEST_HOSTS = 3;
/** Each is a drill, so only the likeliest single moves are tried. */
const MOST_MOVES = 4;

/** For a host or a zone that holds too much. */
export const PLACEMENT_REMEDIES: Remedies = {
  oneMachine: ({ deployment }) => [spread(deployment)],
  colocated: (given) => [...moves(given), spread(given.deployment)],
};

/** A name for a host that nothing is on yet. Where there are zones, it is in the one with the fewest nodes, or in a third. */
export function newHost(draft: Draft, wanted: string): string {
  const { topology, nodes } = draft;
  if (nodes.some(({ host, name }) => host === wanted && name !== wanted) || topology.hosts?.[wanted])
    return newHost(draft, `${wanted}-new`);
  const zones = [...zonesOf(topology.hosts)];
  const countIn = (zone: string): number => nodes.filter((node) => node.zone === zone).length;
  const zone =
    zones.length < FEWEST_HOSTS
      ? `new-zone${zones.length + 1}`
      : zones.sort((a, b) => countIn(a) - countIn(b))[0];
  if (zones.length > 0) topology.hosts = { ...topology.hosts, [wanted]: { zone } };
  return wanted;
}

/** One node goes to another host: first to those that there are, the emptiest first, and then to a new one. */
function moves({ deployment, loss, finding }: Case): Candidate[] {
  const node = deployment.node(finding.nodes.at(-1) ?? '');
  if (!node) return [];
  const others = deployment.nodes.filter(({ name }) => !loss.nodes.includes(name));
  const rivalsOn = (host: string): number =>
    others.filter((each) => each.host === host && (each.role === node.role || each.name === node.replicaOf))
      .length;
  const hosts = [...new Set(others.map(({ host }) => host))].sort((a, b) => rivalsOn(a) - rivalsOn(b));
  const toExisting = hosts.slice(0, MOST_MOVES - 1).map((host): Candidate => ({
    title: say(`Move ${node.name} to the host ${host}.`, `把 ${node.name} 移到主机 ${host}。`),
    price: say(`${host} needs room for it.`, `${host} 上要有足够的资源。`),
    apply: (draft) => void (draft.options(node).host = host),
  }));
  const toNew: Candidate = {
    title:
      loss.kind === 'zone'
        ? say(
            `Move ${node.name} to a new host in another zone.`,
            `把 ${node.name} 移到另一个可用区的新主机上。`,
          )
        : say(`Move ${node.name} to a new host.`, `把 ${node.name} 移到一台新主机上。`),
    price: say('One more host.', '要多一台主机。'),
    apply: (draft) => void (draft.options(node).host = newHost(draft, `${node.name}-host`)),
  };
  return [...toExisting, toNew];
}

/** Masters and sentinels go round the hosts, and each replica to the host after that of the node before it. */
function spread(deployment: Draft): Candidate {
  const isAssumed = deployment.scenario.imported?.assumesOneMachine;
  const hostsNow = isAssumed ? [] : [...new Set(deployment.nodes.map(({ host }) => host))];
  const count = Math.max(FEWEST_HOSTS, hostsNow.length);
  const apply = (draft: Draft): void => {
    const hosts = Array.from(
      { length: count },
      (_, index) => hostsNow[index] ?? newHost(draft, `host${index + 1}`),
    );
    const place = (node: RosterEntry, index: number): void =>
      void (draft.options(node).host = hosts[index % count]);
    draft.masters.forEach((master, first) =>
      draft.shardOf(master).forEach((node, index) => place(node, first + index)),
    );
    draft.sentinels.forEach(place);
    delete draft.scenario.imported?.assumesOneMachine;
  };
  const title = say(
    `Spread the nodes over ${count} hosts, with no master beside its replica and no host holding half of the voters.`,
    `把节点分散到 ${count} 台主机上：主节点不与自己的从节点同机，任何一台主机上的投票者都不到一半。`,
  );
  const price = isAssumed
    ? say(
        'Three machines, and a network that spans them. If you have them already, set them under Hosts and zones on the page, or with import --host.',
        '需要三台机器，以及连通它们的网络。如果你本来就是这样部署的，请在页面的“主机和可用区”中设置主机，或在导入时使用 --host。',
      )
    : say(
        `It takes ${count} hosts, and there are ${hostsNow.length} now.`,
        `需要 ${count} 台主机，现在有 ${hostsNow.length} 台。`,
      );
  return { title, price, apply };
}
