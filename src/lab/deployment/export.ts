import { sha1 } from '@noble/hashes/legacy';
import { bytesToHex } from '@noble/hashes/utils';
import { stringify } from 'yaml';
import type { EngineName } from '../../shared/engines.ts';
import { LOOPBACK } from '../../sim/addresses.ts';
import { type Bytes, fromText, toArray } from '../../sim/bytes.ts';
import { refuse } from '../scenario/problems.ts';
import { engineOf, type RosterEntry, rosterOf } from '../scenario/roster.ts';
import type { Scenario, Topology } from '../scenario/schema.ts';
import {
  dataFileOf,
  nodesConfs,
  type PlacedNode,
  redisConf,
  sentinelConf,
  startingShardsOf,
} from '../world/config-files.ts';
import { supervisionOf } from '../supervision/schema.ts';
import { confined } from './confine.ts';
import { remarksOn } from './export-remarks.ts';
import { printable } from './import/report.ts';
import { LABELS } from './labels.ts';
import type { Words } from './words.ts';

export const DEFAULT_FIRST_PORT = 7001;
/** The first account on most Linux systems. */
const USUAL_OWNER = '1000:1000';
const SERVERS: Record<EngineName, { image: string; program: string }> = {
  'redis-7.2': { image: 'redis:7.2', program: 'redis-server' },
  'redis-8.8': { image: 'redis:8.8', program: 'redis-server' },
  'valkey-9.1': { image: 'valkey/valkey:9.1', program: 'valkey-server' },
};
const LOOPBACK_ONLY = [`bind ${LOOPBACK}`];

/** An export may run for good, so it keeps Redis's guards, and the file names that an import looks for. */
const NOT_EXPORTED = /^(protected-mode|enable-.*|dbfilename|append(file|dir)name)$/i;

export interface Exported {
  files: { path: string; content: Uint8Array }[];
  nodes: { name: string; port: number }[];
  /** What the user should know of them. The Compose file begins with these too. */
  remarks: Words[];
}

export interface ExportOptions {
  firstPort?: number;
  /** The user and group that will own the files, by their ids. */
  owner?: string;
}

/** Files that start the scenario's topology on real Redis, on loopback, with or without Docker. */
export function exportDeployment(
  scenario: Scenario,
  { firstPort = DEFAULT_FIRST_PORT, owner = USUAL_OWNER }: ExportOptions = {},
): Exported {
  const { topology, leftOut } = confined(scenario.topology, NOT_EXPORTED);
  const nodes = rosterOf(topology).map((plan, index) => ({
    plan,
    address: { host: LOOPBACK, port: firstPort + index },
  }));
  if (firstPort + nodes.length > 65_536)
    refuse(`${nodes.length} nodes do not fit on the ports from ${firstPort}`);
  const ofNodes = filesOfNodes(topology, nodes);
  const configs = ofNodes.flatMap(([path, text]) => (path.endsWith('.conf') ? text : []));
  const remarks = remarksOn(scenario, leftOut, configs.join(''));
  const files: [string, Bytes][] = [
    ['compose.yaml', fromText(composeFile(topology, nodes, owner, remarks))],
    ['start.sh', startScript(topology, nodes)],
    ...ofNodes,
  ];
  return {
    files: files.map(([path, content]) => ({ path, content: toArray(content) })),
    nodes: nodes.map(({ plan, address }) => ({ name: plan.name, port: address.port })),
    remarks,
  };
}

function filesOfNodes(topology: Topology, nodes: readonly PlacedNode[]): [string, Bytes][] {
  const shards = startingShardsOf(nodes);
  const masters = shards.map(({ master }) => master.address);
  const idOf = ({ address }: PlacedNode, purpose = 'node'): string =>
    bytesToHex(sha1(`${purpose} ${address.port}`));
  const tables = topology.mode === 'cluster' ? nodesConfs(topology, shards, idOf, 0) : undefined;
  return nodes.flatMap((node) => {
    const { plan } = node;
    const upstream = nodes.find((each) => each.plan.name === plan.replicaOf)?.address;
    const config =
      plan.role === 'sentinel'
        ? sentinelConf(topology, node, masters, LOOPBACK_ONLY)
        : redisConf(topology, node, upstream, LOOPBACK_ONLY);
    const table = tables?.get(node);
    const own = [[configNameOf(plan), config], table && ['nodes.conf', table()], dataFileOf(topology, plan)];
    return own.flatMap((file): [string, Bytes][] => (file ? [[`${plan.name}/${file[0]}`, file[1]]] : []));
  });
}

function configNameOf({ role }: RosterEntry): string {
  return role === 'sentinel' ? 'sentinel.conf' : 'redis.conf';
}

function commandOf(topology: Topology, plan: RosterEntry): string {
  return `${SERVERS[engineOf(topology, plan)].program} ${configNameOf(plan)}${plan.role === 'sentinel' ? ' --sentinel' : ''}`;
}

function composeFile(
  topology: Topology,
  nodes: readonly PlacedNode[],
  owner: string,
  remarks: readonly Words[],
): string {
  const services = nodes.map(({ plan }) => {
    const { name, host, label } = plan;
    const { autoRestart, supervisor = 'none' } = supervisionOf(topology, plan);
    const labels = { [LABELS.host]: host, [LABELS.label]: label?.replaceAll('$', '$$$$') };
    const restart =
      supervisor !== 'none'
        ? { restart: 'unless-stopped' }
        : autoRestart !== undefined && {
            deploy: { restart_policy: { condition: 'any', delay: `${autoRestart}ms` } },
          };
    return [
      name,
      {
        image: SERVERS[engineOf(topology, plan)].image,
        command: commandOf(topology, plan),
        user: `\${REDSCOPE_USER:-${owner}}`,
        // Run as root, the image's entry script would still take the folder over.
        ...(owner.startsWith('0:') && { entrypoint: [] }),
        network_mode: 'host',
        volumes: [`./${name}:/data`],
        ...restart,
        labels,
      },
    ] as const;
  });
  const head = [
    "The containers share this machine's network, and listen on 127.0.0.1 alone.",
    `They run as ${owner}, because the image would otherwise make its own user the owner of these folders.`,
    'If those are not your ids, start with: REDSCOPE_USER=$(id -u):$(id -g) docker compose up',
    ...remarks.map(({ en }) => en),
  ];
  return (
    head.map((line) => `# ${printable(line)}\n`).join('') +
    stringify({ services: Object.fromEntries(services) }, { version: '1.1' })
  );
}

function startScript(topology: Topology, nodes: readonly PlacedNode[]): string {
  return [
    '#!/bin/sh',
    '# Runs every node with the server that is on PATH, whatever its version, until Ctrl-C.',
    'cd "$(dirname "$0")" || exit',
    `trap 'kill $pids; wait' INT TERM`,
    ...nodes.map(({ plan }) => `(cd ${plan.name} && exec ${commandOf(topology, plan)}) & pids="$pids $!"`),
    'wait',
    '',
  ].join('\n');
}
