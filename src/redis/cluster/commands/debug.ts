import type { Bytes } from '../../../sim/bytes.ts';
import { debugActions } from '../../admin/debug-actions.ts';
import { integerArgument } from '../../commands/arguments.ts';
import { subcommandSyntaxError } from '../../commands/errors.ts';
import { OK, type Reply } from '../../protocol/reply.ts';
import type { Client } from '../../server/client.ts';
import { Cluster } from '../cluster.ts';
import { nodeArgument, refusal } from './subcommand.ts';

function dropPackets({ server }: Client, args: Bytes[]): Reply {
  const code = integerArgument(args[2]);
  const cluster = server.existingPart(Cluster);
  if (cluster) cluster.droppedCode = code;
  return OK;
}

function killLink({ server }: Client, args: Bytes[]): Reply {
  if (args[2].toLowerCase() !== 'kill') throw subcommandSyntaxError(args);
  const cluster = server.existingPart(Cluster);
  if (!cluster) throw refusal('Debug option only available for cluster mode enabled setup!');
  const peer = nodeArgument(cluster, args[4]);
  const direction = args[3].toLowerCase();
  if (!['to', 'from', 'all'].includes(direction)) throw refusal(`Unknown direction ${args[3]}`);
  if (direction !== 'from') cluster.links.drop(peer.outbound);
  if (direction !== 'to') cluster.links.drop(peer.inbound);
  return OK;
}

export const CLUSTER_DEBUGGING = debugActions([
  {
    name: 'drop-cluster-packet-filter',
    arity: 3,
    syntax: 'packet-type',
    summary: 'Ignores bus messages with that type code; -1 ends it.',
    run: dropPackets,
  },
  {
    name: 'clusterlink',
    arity: 5,
    syntax: 'KILL <TO | FROM | ALL> node-id',
    summary: 'Closes bus connections with a node.',
    run: killLink,
  },
]);
