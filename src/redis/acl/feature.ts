import type { Bytes } from '../../sim/bytes.ts';
import { ALWAYS_ALLOWED } from '../admin/connection-commands.ts';
import type { CommandSpec } from '../commands/command.ts';
import { SYNTAX_ERROR } from '../commands/errors.ts';
import { OK, type Reply, ReplyError } from '../protocol/reply.ts';
import type { Client } from '../server/client.ts';
import type { Feature } from '../server/feature.ts';
import type { Server } from '../server/server.ts';
import { ACL } from './commands.ts';
import { turnAwayIfProtected } from './protected-mode.ts';
import { UserSection } from './storage.ts';
import { DEFAULT, Users } from './users.ts';

function auth(client: Client, args: Bytes[]): Reply {
  if (args.length > 3) throw SYNTAX_ERROR;
  const users = client.server.part(Users);
  if (args.length === 2 && users.defaultUser.passwords === 'nopass') {
    throw new ReplyError(
      'ERR AUTH <password> called without any password configured for the default user. ' +
        'Are you sure your configuration is correct?',
    );
  }
  users.logIn(client, args[0], args.length === 2 ? DEFAULT : args[1], args[args.length - 1]);
  return OK;
}

const AUTH: CommandSpec = {
  ...ALWAYS_ALLOWED,
  name: 'auth',
  arity: -2,
  sentinel: 'too',
  syntax: '[username] password',
  summary: 'Logs this connection in.',
  run: auth,
};

function install(server: Server): void {
  const users = server.part(Users);
  server.config.onChange('requirepass', (password) => users.setDefaultPassword(password));
  server.hooks.clientReset.on((client) => users.logOut(client));
  server.hooks.clientAccepted.on((client) => {
    users.logOut(client);
    turnAwayIfProtected(client);
  });
}

export const acl: Feature = {
  commands: [
    { group: 'connection', commands: [AUTH] },
    { group: 'server', commands: [ACL] },
  ],
  prepare: (server) => server.config.sections.set('user', new UserSection(server)),
  install,
};
