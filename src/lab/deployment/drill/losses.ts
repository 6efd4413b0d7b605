import type { Action } from '../../scenario/action-schema.ts';
import { type RosterEntry, rosterOf } from '../../scenario/roster.ts';
import type { Topology } from '../../scenario/schema.ts';

/** One thing that can go wrong: a process dies, a host loses power, or a host loses its network. */
export interface Loss {
  kind: 'node' | 'host' | 'network';
  /** The node or the host. */
  name: string;
  /** The nodes that it takes away. */
  nodes: string[];
}

/** The application, on a host of its own, and a second copy of it on a host that is cut off. */
export const WRITER = 'writer';
export const CUT_OFF_WRITER = 'local-writer';

export function lossesOf(topology: Topology): Loss[] {
  const roster = rosterOf(topology);
  const hosts = [...new Set(roster.map(({ host }) => host))];
  const ofHosts = (kind: Loss['kind']): Loss[] =>
    hosts.map((name) => ({
      kind,
      name,
      nodes: roster.flatMap((node) => (node.host === name ? node.name : [])),
    }));
  return [
    ...roster.map(({ name }): Loss => ({ kind: 'node', name, nodes: [name] })),
    ...ofHosts('host'),
    ...ofHosts('network'),
  ];
}

export function actionOf({ kind, name, nodes }: Loss, roster: readonly RosterEntry[]): Action {
  if (kind === 'node') return { kill: name };
  // A name that is both a host's and a node's means the node.
  if (kind === 'host') return { powerOff: roster.some((node) => node.name === name) ? nodes[0] : name };
  const others = roster.flatMap((node) => (nodes.includes(node.name) ? [] : node.name));
  return {
    cut: [
      [...nodes, CUT_OFF_WRITER],
      [...others, WRITER],
    ],
  };
}
