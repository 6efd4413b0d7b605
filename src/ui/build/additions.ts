import type { MemberState } from '../../lab/history/member-state.ts';
import type { Action } from '../../lab/scenario/action-schema.ts';
import { cli, loginOf, masterOf } from '../actions/offer.ts';
import { firstFew } from '../common/format.ts';
import { isServer } from '../state/members.ts';
import { entryOf, hasSlots, masterNamesFor, mastersIn, ownSentinelConfig } from './deployment.ts';
import { freshNames, isCluster, type Move, type Site } from './move.ts';

const CLIENT_RATE = 200;

export function addMaster(site: Site): Move {
  const { text } = site;
  const [name] = freshNames(site, 'm');
  if (!isCluster(site)) return { sentence: text.newMaster, actions: [{ add: name, role: 'master' }] };
  return join(site, name, undefined, text.newClusterMaster, [{ add: name }]);
}

/** Of the selected server's master or, with none selected, of the first master that has the fewest. */
export function addReplica(site: Site, selected: MemberState | undefined): Move {
  const { members, text } = site;
  const sizeOf = ({ shard }: MemberState): number =>
    members.filter((member) => member.shard === shard).length;
  const [neediest] = mastersIn(members)
    .filter(({ status }) => status === 'up')
    .toSorted((a, b) => sizeOf(a) - sizeOf(b));
  const chosen = selected && isServer(selected) ? masterOf(selected, members) : undefined;
  const master = chosen?.status === 'up' ? chosen : neediest;
  if (!master) return { sentence: text.noMaster };
  const [name] = freshNames(site, 'r');
  const sentence = text.newReplica(master.name);
  return isCluster(site)
    ? join(site, name, master, sentence, [{ add: name }])
    : { sentence, actions: [{ add: name, replicaOf: master.name }] };
}

export function addSentinels(site: Site, count: number): Move {
  const { members, text } = site;
  if (isCluster(site)) return { sentence: text.noSentinelsInCluster };
  const masters = mastersIn(members);
  if (masters.length === 0) return { sentence: text.noMaster };
  const monitor = Object.fromEntries(
    masterNamesFor(masters, site).map((name, index) => [name, masters[index].name]),
  );
  const config = ownSentinelConfig(site);
  return {
    sentence: count > 1 ? text.newSentinels : text.newSentinel(firstFew(Object.values(monitor))),
    actions: freshNames(site, 's', count).map((add) => ({
      add,
      role: 'sentinel',
      monitor,
      ...(config && { config }),
    })),
  };
}

/** Without sentinels or a cluster to ask, a client needs the address of whoever is the master by now. */
export function addClient(site: Site, selected: MemberState | undefined): Move {
  const { members, text } = site;
  const [load] = freshNames(site, 'client');
  const action = { load, rate: CLIENT_RATE };
  if (isCluster(site)) return { sentence: text.newClusterClient, actions: [action] };
  if (members.some(({ role }) => role === 'sentinel'))
    return { sentence: text.newSentinelClient, actions: [action] };
  const master = (selected && isServer(selected) && masterOf(selected, members)) || mastersIn(members).at(0);
  if (!master) return { sentence: text.noMaster };
  return { sentence: text.newFixedClient(master.name), actions: [{ ...action, node: master.name }] };
}

/** Undefined unless a master of the cluster has no slots. */
export function shareSlots(site: Site, isCliRunning: boolean): Move | undefined {
  const { members, text } = site;
  const entry = entryOf(members);
  const empty = members.filter(
    (member) => member.cluster && member.role === 'master' && member.status === 'up' && !hasSlots(member),
  );
  if (!entry || empty.length === 0) return undefined;
  if (isCliRunning) return { sentence: text.cliIsBusy };
  // redis-cli stops, with a slot half moved, at the first master that has not heard of the receiver.
  const joined = members.filter(({ cluster, role }) => cluster && role !== 'spare');
  if (joined.some(({ cluster }) => (cluster?.knownNodeCount ?? 0) < joined.length))
    return { sentence: text.stillMeeting };
  return {
    sentence: text.sharesSlots(firstFew(empty.map(({ name }) => name))),
    actions: [
      cli(`${loginOf(site.recording.topology)}--cluster rebalance ${entry.name} --cluster-use-empty-masters`),
    ],
  };
}

/** Introduces a node to the cluster, as a replica of `master` if one is given. */
export function join(
  site: Site,
  name: string,
  master: MemberState | undefined,
  sentence: string,
  first: Action[] = [],
): Move {
  const entry = entryOf(site.members);
  if (!entry) return { sentence: site.text.noMaster };
  const role = master ? ` --cluster-slave --cluster-master-id ${master.name}` : '';
  return {
    sentence,
    actions: [
      ...first,
      cli(`${loginOf(site.recording.topology)}--cluster add-node ${name} ${entry.name}${role}`),
    ],
  };
}
