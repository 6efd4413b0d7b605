import { debugActions } from '../admin/debug-actions.ts';
import type { Feature } from '../server/feature.ts';
import type { Server } from '../server/server.ts';
import { DEBUG_ACTIONS, GENERIC_COMMANDS, SERVER_COMMANDS } from './commands.ts';
import { Heartbeat } from './heartbeat.ts';
import { replicationFields, statsFields } from './info.ts';
import { onMisplacedReply } from './misplaced-replies.ts';
import { Refusals } from './refusals.ts';
import { Upstream } from './replica/upstream.ts';
import { connectPersistence } from './restart.ts';
import { Stream } from './stream/stream.ts';

function install(server: Server): void {
  if (server.isSentinel) return;
  if (server.config.values.replicaof) {
    server.isReplica = true;
    server.part(Upstream).send('boot');
  }
  for (const part of [Stream, Refusals, Heartbeat]) server.part<object>(part);
  connectPersistence(server);
  server.hooks.replyWithheld.on(onMisplacedReply);
  server.info.add('Replication', () => replicationFields(server));
  server.info.add('Stats', () => statsFields(server));
}

export const replication: Feature = {
  commands: [
    { group: 'server', commands: SERVER_COMMANDS },
    { group: 'generic', commands: GENERIC_COMMANDS },
    debugActions(DEBUG_ACTIONS),
  ],
  install,
};
