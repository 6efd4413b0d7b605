import type { Bytes } from '../../../sim/bytes.ts';
import type { Amendment, CommandSpec, Handler } from '../../commands/command.ts';
import { flagged, moreSubcommands } from '../../commands/spec-parts.ts';
import { type Reply, ReplyError } from '../../protocol/reply.ts';
import type { Client } from '../../server/client.ts';
import { Cluster } from '../cluster.ts';
import type { Peer } from '../nodes/peer.ts';

const DISABLED = new ReplyError('ERR This instance has cluster support disabled');

/** The flags of a subcommand that changes the cluster. */
export const CHANGING = 'admin stale no_async_loading';
export const VARYING = 'nondeterministic_output';

export type ClusterHandler = (cluster: Cluster, args: Bytes[], client: Client) => Reply | undefined;
export type Subcommand = Omit<CommandSpec, 'run'> & { readonly run: ClusterHandler };

export function inClusterMode(run: ClusterHandler): Handler {
  return (client, args) => {
    const cluster = client.server.existingPart(Cluster);
    return cluster ? run(cluster, args, client) : DISABLED;
  };
}

export function refusal(problem: string): ReplyError {
  return new ReplyError(`ERR ${problem}`);
}

export function nodeArgument(cluster: Cluster, id: Bytes, problem = 'Unknown node'): Peer {
  const peer = cluster.nodes.named(id);
  if (!peer) throw refusal(`${problem} ${id}`);
  return peer;
}

export function hasKeys({ server }: Cluster): boolean {
  return server.databases.some((db) => db.size > 0);
}

/** A row that adds these to CLUSTER. */
export function clusterSubcommands(specs: readonly Subcommand[]): CommandSpec {
  return moreSubcommands(
    'cluster',
    specs.map((spec) => ({ ...spec, run: inClusterMode(spec.run) })),
  );
}

/** Amendments that let these subcommands answer while the node loads its data. */
export function allowedWhileLoading(names: readonly string[]): Record<string, Amendment> {
  return flagged(names.map((name) => `cluster|${name}`).join(' '), 'loading');
}
