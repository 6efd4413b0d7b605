import type { Bytes } from '../../sim/bytes.ts';
import { describeClient } from '../admin/client-description.ts';
import { rangedArgument } from '../commands/arguments.ts';
import { OK, type Reply, ReplyError, Status } from '../protocol/reply.ts';
import type { Client } from '../server/client.ts';
import { Failover } from './failover.ts';
import { Replicas } from './replicas.ts';
import { Replication } from './replication.ts';

export function replicaof(client: Client, [, host, portText]: Bytes[]): Reply {
  const { server } = client;
  const replication = server.part(Replication);
  const { master } = replication;
  if (server.mode === 'cluster') throw new ReplyError('ERR REPLICAOF not allowed in cluster mode.');
  if (server.existingPart(Failover)?.isRunning)
    throw new ReplyError('ERR REPLICAOF not allowed while failing over.');
  if (host.toLowerCase() === 'no' && portText.toLowerCase() === 'one') {
    replication.promote();
    if (master) server.report({ type: 'masterModeEnabled', request: 'user', client: describeClient(client) });
    return OK;
  }
  if (client.kind === 'replica') throw new ReplyError('ERR Command is not valid when client is a replica.');
  const port = rangedArgument(portText, 0, 65535, 'Invalid master port');
  if (master?.host.toLowerCase() === host.toLowerCase() && master.port === port) {
    server.log(
      'REPLICAOF would result into synchronization with the master we are already connected with. ' +
        'No operation performed.',
    );
    return new Status('OK Already connected to specified master');
  }
  replication.follow({ host, port });
  server.log(`REPLICAOF ${host}:${port} enabled (user request from '${describeClient(client)}')`);
  return OK;
}

export function role({ server }: Client): Reply {
  const { master, offset, linkState } = server.part(Replication);
  if (master) return ['slave', master.host, master.port, linkState, linkState === 'connected' ? offset : -1];
  const online = server.part(Replicas).inState('online');
  return [
    'master',
    offset,
    online.map(({ ip, port, acknowledgedOffset }) => [ip, `${port}`, `${acknowledgedOffset}`]),
  ];
}
