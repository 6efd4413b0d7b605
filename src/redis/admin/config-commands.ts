import type { Bytes } from '../../sim/bytes.ts';
import type { CommandSpec } from '../commands/command.ts';
import { SYNTAX_ERROR } from '../commands/errors.ts';
import { HELP } from '../commands/help.ts';
import type { Refusal } from '../config/config.ts';
import { checkDirectoryChange } from '../config/directory.ts';
import { refusalOf } from '../config/kinds.ts';
import { saveConfig } from '../config/rewrite.ts';
import { LOADING } from '../persistence/loading.ts';
import { matchesGlob } from '../protocol/glob.ts';
import { MapReply, OK, type Reply, ReplyError } from '../protocol/reply.ts';
import type { Client } from '../server/client.ts';
import type { Server } from '../server/server.ts';
import { Stats } from '../server/stats.ts';
import { EVERY_NODE } from './client-commands.ts';

function get({ server: { config } }: Client, args: Bytes[]): Reply {
  // An exact name is echoed as it was typed.
  const found = new Map<Bytes, Bytes[]>();
  for (const arg of args.slice(2)) {
    const pattern = arg.toLowerCase();
    for (const spelling of /[[*?]/.test(arg)
      ? config.directives.listedSpellings.filter((each) => matchesGlob(pattern, each))
      : [arg]) {
      const [name, lowered] = [config.directives.nameOf(spelling), spelling.toLowerCase()];
      if (name && !found.has(lowered)) found.set(lowered, [spelling, config.format(name)]);
    }
  }
  return new MapReply([...found.values()].flat());
}

function set(client: Client, args: Bytes[]): Reply {
  const { server } = client;
  if (args.length % 2 !== 0) throw SYNTAX_ERROR;
  const changes = new Map<string, Bytes>();
  const spellings = new Set<Bytes>();
  for (let index = 2; index < args.length; index += 2) {
    const spelling = args[index];
    const name = settableDirective(client, spelling);
    if (spellings.has(spelling.toLowerCase())) throw failure(spelling, 'duplicate parameter');
    spellings.add(spelling.toLowerCase());
    changes.set(name, args[index + 1]);
  }
  const refusal = refusalOfDirectory(server, changes.get('dir')) ?? server.config.change(changes);
  if (!refusal) return OK;
  throw failure(
    [...spellings].find((each) => server.config.directives.nameOf(each) === refusal.name) ?? '',
    refusal.problem,
  );
}

function refusalOfDirectory({ config, host }: Server, path: Bytes | undefined): Refusal | undefined {
  const problem =
    path === undefined
      ? undefined
      : refusalOf(() => checkDirectoryChange(config.values.dir, path, host.files));
  return problem === undefined ? undefined : { name: 'dir', problem };
}

function settableDirective(client: Client, spelling: Bytes): string {
  const { config, isLoading } = client.server;
  const name = config.directives.nameOf(spelling);
  if (!name) throw new ReplyError(`ERR Unknown option or number of arguments for CONFIG SET - '${spelling}'`);
  const { isImmutable, isProtected, isFixedWhileLoading } = config.directives.get(name);
  if (isImmutable) throw failure(spelling, "can't set immutable config");
  if (isProtected && !client.isAllowedBy(config.values['enable-protected-configs'])) {
    throw failure(spelling, "can't set protected config");
  }
  if (isLoading && isFixedWhileLoading) throw LOADING;
  return name;
}

function failure(spelling: Bytes, problem: string): ReplyError {
  return new ReplyError(`ERR CONFIG SET failed (possibly related to argument '${spelling}') - ${problem}`);
}

function rewrite({ server }: Client): Reply {
  if (server.config.fileName === undefined)
    throw new ReplyError('ERR The server is running without a config file');
  const writeFailure = saveConfig(server);
  if (writeFailure) {
    server.warn(`CONFIG REWRITE failed: ${writeFailure.message}`);
    throw new ReplyError(`ERR Rewriting config file: ${writeFailure.message}`);
  }
  server.log('CONFIG REWRITE executed with success.');
  return OK;
}

function resetStats({ server }: Client): Reply {
  server.stats = new Stats(server.commands.all.length, server.host.cpuNs);
  server.hooks.statsReset.emit();
  return OK;
}

const CHANGE = { arity: 2, flags: 'admin noscript loading stale', tips: EVERY_NODE, syntax: '' };

export const CONFIG: CommandSpec = {
  name: 'config',
  arity: -2,
  flags: '',
  syntax: '',
  summary: "Reads and changes the server's settings.",
  subcommands: [
    {
      name: 'get',
      arity: -3,
      flags: CHANGE.flags,
      syntax: 'parameter [parameter ...]',
      summary: 'Gives the settings whose names match a pattern.',
      run: get,
    },
    {
      ...CHANGE,
      name: 'set',
      arity: -4,
      syntax: 'parameter value [parameter value ...]',
      summary: 'Changes settings: all of them, or none.',
      run: set,
    },
    {
      ...CHANGE,
      name: 'rewrite',
      summary: 'Writes the current settings into the config file.',
      run: rewrite,
    },
    { ...CHANGE, name: 'resetstat', summary: "Starts INFO's counters again from zero.", run: resetStats },
    HELP,
  ],
};
