import { isLoopback } from '../../sim/addresses.ts';
import { ReplyError } from '../protocol/reply.ts';
import type { Client } from '../server/client.ts';
import { Users } from './users.ts';

const DENIED =
  '-DENIED Redis is running in protected mode because protected mode is enabled and no password is set for ' +
  'the default user. In this mode connections are only accepted from the loopback interface. If you want to ' +
  'connect from external computers to Redis you may adopt one of the following solutions: 1) Just disable ' +
  "protected mode sending the command 'CONFIG SET protected-mode no' from the loopback interface by " +
  'connecting to Redis from the same host the server is running, however MAKE SURE Redis is not publicly ' +
  'accessible from internet if you do so. Use CONFIG REWRITE to make this change permanent. 2) Alternatively ' +
  'you can just disable the protected mode by editing the Redis configuration file, and setting the ' +
  "protected mode option to 'no', and then restarting the server. 3) If you started the server manually " +
  "just for testing, restart it with the '--protected-mode no' option. 4) Set up an authentication password " +
  'for the default user. NOTE: You only need to do one of the above things in order for the server to start ' +
  'accepting connections from the outside.\r\n';

/** A server without a password talks only to its own host, unless told otherwise. */
export function turnAwayIfProtected(client: Client): void {
  const { server, link } = client;
  if (!link || !server.config.values['protected-mode'] || isLoopback(link.socket.remoteIp)) return;
  if (server.part(Users).defaultUser.passwords !== 'nopass') return;
  server.stats.connectionsReceived--;
  server.stats.rejectedConnections++;
  link.write(server.profile.rules.phrasing.error(DENIED, client));
  link.closeAfterOutput();
  server.hooks.errorReplied.emit(client, new ReplyError(DENIED.slice(1)));
}
