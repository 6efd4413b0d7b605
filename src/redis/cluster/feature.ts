import type { CommandSpec } from '../commands/command.ts';
import { HELP } from '../commands/help.ts';
import { OK } from '../protocol/reply.ts';
import type { Feature } from '../server/feature.ts';
import { CLUSTER_DEBUGGING } from './commands/debug.ts';
import { LAYOUT } from './commands/layout.ts';
import { ORDERS } from './commands/orders.ts';
import { REPORTS } from './commands/reports.ts';
import { SLOTS } from './commands/slots.ts';
import { inClusterMode, type Subcommand } from './commands/subcommand.ts';
import { MIGRATE } from './migrate/command.ts';
import { startCluster } from './start.ts';

const help: Subcommand = { ...HELP, sentinel: undefined, run: (_, args, client) => HELP.run?.(client, args) };
const MODE = { arity: 1, flags: 'fast loading stale', categories: 'connection', syntax: '' };

function setReadOnly(isReadOnly: boolean): CommandSpec['run'] {
  return inClusterMode((_cluster, _args, client) => {
    client.isReadOnly = isReadOnly;
    return OK;
  });
}

const commands: CommandSpec[] = [
  {
    name: 'cluster',
    arity: -2,
    flags: '',
    syntax: '',
    summary: 'Inspects and shapes a cluster.',
    subcommands: [...REPORTS, ...LAYOUT, ...SLOTS, ...ORDERS, help].map((spec) => ({
      ...spec,
      run: inClusterMode(spec.run),
    })),
  },
  {
    ...MODE,
    name: 'asking',
    flags: 'fast',
    summary: 'Lets the next command use a slot that this node is still importing.',
    run: inClusterMode(({ routing }, _, client) => {
      routing.admitOnce(client);
      return OK;
    }),
  },
  {
    ...MODE,
    name: 'readonly',
    summary: "Lets a replica answer this connection's reads.",
    run: setReadOnly(true),
  },
  { ...MODE, name: 'readwrite', summary: 'Undoes READONLY.', run: setReadOnly(false) },
];

export const cluster: Feature = {
  commands: [{ group: 'cluster', commands }, { group: 'generic', commands: [MIGRATE] }, CLUSTER_DEBUGGING],
  install: (server) => server.mode === 'cluster' && startCluster(server),
};
