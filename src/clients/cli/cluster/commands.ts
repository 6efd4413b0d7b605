import { type Bytes, toText } from '../../../sim/bytes.ts';
import { formatRaw } from '../format-reply.ts';
import { HUNG_UP } from '../link.ts';
import type { Options } from '../options.ts';
import { Failure, type Program } from '../../program.ts';
import type { Shell } from '../shell.ts';
import { check, showInfo } from './check.ts';
import { addressOf, Cluster } from './cluster.ts';
import { create } from './create.ts';
import { addNode, deleteNode } from './membership.ts';
import { rebalance } from './rebalance.ts';
import { reshard } from './reshard.ts';

interface ClusterCommand {
  /** A last word that ends in … may repeat. */
  arguments: string;
  options?: string;
  summary: string;
  run(shell: Shell, words: readonly Bytes[]): Program;
}

/** For the commands that start by finding the cluster through one node. */
function onCluster(run: (cluster: Cluster, rest: readonly Bytes[]) => Program): ClusterCommand['run'] {
  return function* (shell, [entry, ...rest]) {
    yield* run(yield* Cluster.discover(shell, addressOf(shell, entry)), rest);
  };
}

export const CLUSTER_COMMANDS = new Map<string, ClusterCommand>([
  [
    'create',
    {
      arguments: 'node…',
      options: 'replicas yes',
      summary: 'Forms a cluster from empty nodes.',
      run: create,
    },
  ],
  [
    'info',
    {
      arguments: 'node',
      summary: 'Counts the keys, slots and replicas of each master.',
      run: onCluster(showInfo),
    },
  ],
  [
    'check',
    {
      arguments: 'node',
      options: 'search-multiple-owners',
      summary: 'Checks that nodes agree, and that every slot has one owner.',
      run: onCluster((cluster) => inspect(cluster, false)),
    },
  ],
  [
    'fix',
    {
      arguments: 'node',
      options: 'search-multiple-owners fix-with-unreachable-masters',
      summary: 'Finishes half-moved slots, and covers those with no owner.',
      run: onCluster((cluster) => inspect(cluster, true)),
    },
  ],
  [
    'reshard',
    {
      arguments: 'node',
      options: 'from to slots yes timeout pipeline replace',
      summary: 'Moves slots to one master. It asks for whatever the options leave out.',
      run: onCluster(reshard),
    },
  ],
  [
    'rebalance',
    {
      arguments: 'node',
      options: 'weight use-empty-masters threshold simulate timeout pipeline replace',
      summary: 'Moves slots until each master has its share.',
      run: onCluster(rebalance),
    },
  ],
  [
    'add-node',
    {
      arguments: 'newcomer node',
      options: 'slave master-id',
      summary: 'Introduces an empty node, as a master with no slots or as a replica.',
      run: addNode,
    },
  ],
  ['del-node', { arguments: 'node leaver', summary: 'Takes out a node that has no slots.', run: deleteNode }],
  [
    'call',
    {
      arguments: 'node command…',
      options: 'only-masters only-replicas',
      summary: 'Sends a command to every node.',
      run: onCluster(call),
    },
  ],
]);

/** Throws a Failure unless the options name a cluster command and its arguments. */
export function clusterCommandOf(options: Options): { command: ClusterCommand; words: Bytes[] } {
  const name = options.text('--cluster') as Bytes;
  const command = CLUSTER_COMMANDS.get(name);
  if (!command)
    throw new Failure(`Unknown --cluster subcommand. There are: ${[...CLUSTER_COMMANDS.keys()].join(', ')}`);
  const isHostAndPort =
    command.arguments === 'node' && options.words.length === 2 && /^\d+$/.test(options.words[1]);
  const words = isHostAndPort ? [options.words.join(':')] : options.words;
  const extra = words.length - command.arguments.split(' ').length;
  if (extra === 0 || (extra > 0 && command.arguments.endsWith('…'))) return { command, words };
  throw new Failure(
    `[ERR] Wrong number of arguments for specified --cluster sub command: ${name} ${command.arguments}`,
  );
}

export function manageCluster(shell: Shell): Program {
  const { command, words } = clusterCommandOf(shell.options);
  return command.run(shell, words);
}

function* inspect(cluster: Cluster, shouldFix: boolean): Program {
  yield* showInfo(cluster);
  if (!(yield* check(cluster, { shouldFix }))) throw new Failure();
}

function* call({ shell, nodes }: Cluster, args: readonly Bytes[]): Program {
  shell.print(`>>> Calling ${toText(args.join(' '))}`, 'heading');
  for (const node of nodes) {
    if (shell.options.has(node.isMaster ? '--cluster-only-replicas' : '--cluster-only-masters')) continue;
    const reply = yield* node.link.call(args);
    shell.print(`${node.label}: ${reply === HUNG_UP ? 'Failed!' : formatRaw(reply)}`);
  }
}
