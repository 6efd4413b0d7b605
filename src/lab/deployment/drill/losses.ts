import type { Action } from '../../scenario/action-schema.ts';
import { type RosterEntry, rosterOf } from '../../scenario/roster.ts';
import type { Scenario, Topology } from '../../scenario/schema.ts';
import { policyOf } from '../../supervision/policy.ts';
import { supervisionOf } from '../../supervision/schema.ts';
import { say, type Words } from '../words.ts';
import type { Loss, LossKind } from './report.ts';

export const NOTHING: Loss = { kind: 'nothing', name: '', nodes: [] };

export function lossesOf({ topology, imported }: Scenario, kinds: readonly LossKind[]): Loss[] {
  const roster = rosterOf(topology);
  const grouped = (kind: LossKind, by: 'host' | 'zone'): Loss[] =>
    [...new Set(roster.flatMap((node) => node[by] ?? []))].map((name) => ({
      kind,
      name,
      nodes: roster.flatMap((node) => (node[by] === name ? node.name : [])),
    }));
  // Cutting off the one machine that an import assumed says no more than losing it, so that is tried only by itself.
  const isRepeat = ({ kind, nodes }: Loss): boolean =>
    kind === 'network' &&
    (kinds.includes('host') || kinds.includes('node')) &&
    imported?.assumesOneMachine === true &&
    nodes.length === roster.length;
  return [
    ...roster.flatMap((node) => lossesOfNode(node, topology, roster)),
    ...grouped('host', 'host'),
    ...grouped('zone', 'zone'),
    ...grouped('network', 'host'),
  ].filter((loss) => kinds.some((kind) => kind === loss.kind) && !isRepeat(loss));
}

function lossesOfNode(node: RosterEntry, topology: Topology, roster: readonly RosterEntry[]): Loss[] {
  const { name, role } = node;
  const mayFailOver = role === 'master' && roster.some(({ replicaOf }) => replicaOf === name);
  const ways: Loss['how'][] = [
    ...(isSupervised(node, topology) ? ['crash' as const] : []),
    'lasting',
    ...(mayFailOver ? ['successorRestarts' as const] : []),
  ];
  return ways.map((how) => ({ kind: 'node', name, how, nodes: [name] }));
}

function isSupervised(node: RosterEntry, topology: Topology): boolean {
  return policyOf(supervisionOf(topology, node)) !== undefined;
}

/** `inside` and `outside` are the clients on either side of a cut. */
export function actionsOf(
  { kind, name, how, nodes }: Loss,
  topology: Topology,
  clients: { inside: string[]; outside: string[] },
): Action[] {
  const roster = rosterOf(topology);
  const namesake = roster.find((node) => node.name === name);
  if (kind === 'node') {
    const isToStayDown = how !== 'crash' && namesake && isSupervised(namesake, topology);
    return [...(isToStayDown ? [{ supervise: name, supervisor: 'none' as const }] : []), { kill: name }];
  }
  // A name that is both a host's and a node's means the node.
  if (kind !== 'network') return [{ powerOff: namesake ? nodes[0] : name }];
  const others = roster.flatMap((node) => (nodes.includes(node.name) ? [] : node.name));
  return [
    {
      cut: [
        [...nodes, ...clients.inside],
        [...others, ...clients.outside],
      ],
    },
  ];
}

export function titleOf({ kind, name, how }: Loss): Words {
  if (how === 'crash') return say(`node ${name} crashes`, `节点 ${name} 崩溃后重启`);
  if (how === 'successorRestarts') return say(`successor of ${name} restarts`, `${name} 的接替者重启`);
  return {
    nothing: say('before any loss', '尚未失去任何东西'),
    node: say(`node ${name}`, `节点 ${name}`),
    host: say(`host ${name}`, `主机 ${name}`),
    zone: say(`zone ${name}`, `可用区 ${name}`),
    network: say(`network of ${name}`, `${name} 的网络`),
  }[kind];
}
