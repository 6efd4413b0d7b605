import { Flag } from '../commands/command.ts';
import { ReplyError } from '../protocol/reply.ts';
import type { Gate } from '../server/gates.ts';
import type { Server } from '../server/server.ts';
import { Activity } from './activity.ts';
import { Replicas } from './master/replicas.ts';
import { Upstream } from './replica/upstream.ts';

const READ_ONLY = new ReplyError("READONLY You can't write against a read only replica.");
export const NO_REPLICAS = new ReplyError('NOREPLICAS Not enough good replicas to write.');
const MASTER_DOWN = new ReplyError(
  "MASTERDOWN Link with MASTER is down and replica-serve-stale-data is set to 'no'.",
);
const NOT_FOR_REPLICAS = new ReplyError("ERR Replica can't interact with the keyspace");
const TOUCHES_KEYSPACE = Flag.write | Flag.readonly | Flag.may_replicate;

function refusingWrites(error: ReplyError): Gate {
  return (client, _command, _args, flags) => (flags & Flag.write && !client.isObeyed ? error : undefined);
}

const readOnly = refusingWrites(READ_ONLY);
const minReplicas = refusingWrites(NO_REPLICAS);
const masterDown: Gate = (client, _command, _args, flags) =>
  flags & Flag.stale || client.isObeyed ? undefined : MASTER_DOWN;
/** Redis counts a MONITOR connection as a replica. */
export const replicaClient: Gate = (client, _command, _args, flags) =>
  (client.kind === 'replica' || client.isMonitor) && flags & TOUCHES_KEYSPACE ? NOT_FOR_REPLICAS : undefined;

const DIRECTIVES = [
  'replica-read-only',
  'replica-serve-stale-data',
  'min-replicas-to-write',
  'min-replicas-max-lag',
] as const;

/** The commands that a server refuses because of its role, or the state of its links. */
export class Refusals {
  /** As last counted, which is once a second. Undefined while `min-replicas-*` is off. */
  goodReplicaCount: number | undefined;

  constructor(private readonly server: Server) {
    server.part(Activity).changed.on(() => this.update());
    for (const name of DIRECTIVES) server.config.onChange(name, () => this.update());
    this.update();
  }

  update(): void {
    const { server } = this;
    const { gates, isReplica } = server;
    const { values } = server.config;
    const replicas = server.part(Replicas);
    const needed = values['min-replicas-to-write'];
    const maxLag = values['min-replicas-max-lag'];
    this.goodReplicaCount =
      needed && maxLag
        ? replicas.inState('online').filter((each) => each.lagSeconds <= maxLag).length
        : undefined;
    const isCutOff = isReplica && server.part(Upstream).state !== 'streaming';
    gates.set(
      'minReplicas',
      !isReplica && (this.goodReplicaCount ?? needed) < needed ? minReplicas : undefined,
    );
    gates.set('readOnly', isReplica && values['replica-read-only'] ? readOnly : undefined);
    gates.set('masterDown', isCutOff && !values['replica-serve-stale-data'] ? masterDown : undefined);
    gates.set('replicaClient', replicas.all.length > 0 ? replicaClient : undefined);
  }
}
