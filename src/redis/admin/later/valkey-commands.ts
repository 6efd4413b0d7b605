import type { Bytes } from '../../../sim/bytes.ts';
import type { Amendment, CommandGroup, Handler } from '../../commands/command.ts';
import { subcommandSyntaxError } from '../../commands/errors.ts';
import { flagged, moreSubcommands } from '../../commands/spec-parts.ts';
import { productNameOf } from '../../events/valkey-phrases.ts';
import { Snapshots } from '../../persistence/snapshots.ts';
import { MapReply, OK, type Reply, ReplyError, Status, Verbatim } from '../../protocol/reply.ts';
import { NO_SCRIPT } from '../../scripting/calls.ts';
import { Scripts } from '../../scripting/scripts.ts';
import type { Client } from '../../server/client.ts';
import type { Server } from '../../server/server.ts';
import { listing, OWN_CONNECTION } from '../client-commands.ts';
import { clientsMatching, killing } from '../client-kill.ts';
import { switchArgument } from '../client-settings.ts';
import { VALKEY_FILTER_SYNTAX, VALKEY_FILTERS } from './client-filters.ts';
import { COMMANDLOG } from './commandlog.ts';
import { fieldsOf, memoryStatsWith } from './memory-stats.ts';
import { FORKED_VERSION } from './valkey-info.ts';

/** Valkey's Lua is a module that is built in. */
const MODULES = [MapReply.of({ name: 'lua', ver: 1, path: 'lua', args: [] })];

function shownVersionOf(server: Server): string {
  return productNameOf(server) === 'Redis' ? FORKED_VERSION : server.profile.version;
}

function helloAfter(run: Handler): Handler {
  return (client, args) => {
    const { server } = client;
    const zone = server.config.values['availability-zone'];
    return MapReply.of({
      ...fieldsOf(run(client, args) as MapReply),
      server: productNameOf(server).toLowerCase(),
      version: shownVersionOf(server),
      modules: server.isSentinel ? [] : MODULES,
      ...(zone !== '' && { availability_zone: zone }),
    });
  };
}

function cancelSave({ server }: Client): Reply {
  const snapshots = server.part(Snapshots);
  if (snapshots.child) {
    server.log('Background saving will be aborted due to user request');
    snapshots.child.kill();
    return new Status('Background saving cancelled');
  }
  if (!snapshots.isScheduled)
    throw new ReplyError('ERR Background saving is currently not in progress or scheduled');
  server.log('Scheduled background saving will be cancelled due to user request');
  snapshots.isScheduled = false;
  return new Status('Scheduled background saving cancelled');
}

function declareCapabilities(client: Client, args: Bytes[]): Reply {
  if (args.slice(2).some((word) => word.toLowerCase() === 'redirect')) client.capabilities = 'r';
  return OK;
}

function setImportSource(client: Client, args: Bytes[]): Reply {
  if (!client.server.config.values['import-mode'] && args[2].toLowerCase() !== 'off')
    throw new ReplyError('ERR Server is not in import mode');
  client.isImportSource = switchArgument(args[2]);
  return OK;
}

/** With too many arguments, Valkey goes by the first alone. */
const ignoringExcess: Amendment = ({ run }) => ({
  run: (client, args) => run(client, args.length > 4 ? args.slice(0, 3) : args),
});

export const VALKEY_ADMIN_COMMANDS: readonly CommandGroup[] = [
  { group: 'server', commands: [COMMANDLOG] },
  {
    group: 'connection',
    commands: [
      moreSubcommands('client', [
        {
          ...OWN_CONNECTION,
          name: 'capa',
          arity: -3,
          flags: `${OWN_CONNECTION.flags} allow_busy`,
          sentinel: undefined,
          syntax: 'capability [capability ...]',
          summary: 'Says what this client can do. With REDIRECT, a replica sends it on to its master.',
          run: declareCapabilities,
        },
        {
          ...OWN_CONNECTION,
          name: 'import-source',
          arity: 3,
          sentinel: undefined,
          syntax: '<ON | OFF>',
          summary: 'In import mode, lets this connection see keys that have expired.',
          run: setImportSource,
        },
      ]),
    ],
  },
  {
    group: 'scripting',
    commands: [
      moreSubcommands('script', [
        {
          name: 'show',
          arity: 3,
          flags: 'noscript stale',
          categories: 'scripting',
          syntax: 'sha1',
          summary: 'Gives the text of a cached script.',
          run: ({ server }, args) => server.part(Scripts).find(args[2])?.source ?? NO_SCRIPT,
        },
      ]),
    ],
  },
];

export const VALKEY_AMENDMENTS: Readonly<Record<string, Amendment>> = {
  ...flagged('select client|caching client|getname client|getredir client|id', 'allow_busy'),
  ...flagged('client|no-evict client|no-touch client|setinfo client|setname', 'allow_busy'),
  ...flagged('client|reply', 'no_multi allow_busy'),
  ...flagged('multi watch', 'no_multi'),
  ...flagged('memory|malloc-stats memory|purge', 'loading'),
  ...flagged('script|exists script|flush', 'stale'),
  exec: ({ flags }) => ({ flags: flags.replace('skip_slowlog', 'skip_commandlog') }),
  hello: ({ run }) => ({ run: helloAfter(run) }),
  lolwut: ({ run }) => ({
    summary: 'Gives the version. The fractal that Valkey 9 draws is not here.',
    run(client, args) {
      run(client, args);
      return new Verbatim(`${productNameOf(client.server)} ver.${shownVersionOf(client.server)}\n`);
    },
  }),
  'module|list': { summary: 'Lists the one module that is built in, which is Lua.', run: () => MODULES },
  'client|kill': { syntax: `[ip:port] ${VALKEY_FILTER_SYNTAX}`, run: killing(VALKEY_FILTERS) },
  'client|list': {
    syntax: VALKEY_FILTER_SYNTAX,
    run: (client, args) => listing(clientsMatching(client, args.slice(2), VALKEY_FILTERS)),
  },
  'client|pause': ignoringExcess,
  'client|unblock': ignoringExcess,
  bgsave: ({ run }) => ({
    syntax: '[SCHEDULE | CANCEL]',
    run: (client, args) =>
      args.length === 2 && args[1].toLowerCase() === 'cancel' ? cancelSave(client) : run(client, args),
  }),
  'script|debug': ({ run }) => ({
    arity: -3,
    syntax: '<YES | SYNC | NO> [engine]',
    run(client, args) {
      if (args.length > 4) throw subcommandSyntaxError(args);
      const engine = args[3] ?? 'lua';
      if (engine.toLowerCase() === 'lua') return run(client, args);
      throw new ReplyError(`ERR No scripting engine found with name '${engine}' to enable debug`);
    },
  }),
  'memory|stats': memoryStatsWith((info) => ({
    'replication.backlog': { 'replicas.repl.buffer': info.mem_replicas_repl_buffer },
    'cluster.links': {
      'cluster.slot_import': info.mem_cluster_slot_import,
      'cluster.slot_export': info.mem_cluster_slot_export,
    },
  })),
};
