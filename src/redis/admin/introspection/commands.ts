import type { Bytes } from '../../../sim/bytes.ts';
import { isInCategory } from '../../commands/categories.ts';
import { type Command, type CommandSpec, Flag, type Handler } from '../../commands/command.ts';
import { SYNTAX_ERROR } from '../../commands/errors.ts';
import { HELP } from '../../commands/help.ts';
import { locateKeys } from '../../commands/key-specs.ts';
import { matchesGlob } from '../../protocol/glob.ts';
import { MapReply, type Reply, ReplyError } from '../../protocol/reply.ts';
import type { Client } from '../../server/client.ts';
import { commandInfo, keyFlags, statusSet } from './command-info.ts';
import { type Argument, parseSyntax } from './syntax.ts';

/** Those that the arguments name, or all. */
function selected({ server: { commands } }: Client, args: Bytes[]): (Command | undefined)[] {
  return args.length > 2
    ? args.slice(2).map((name) => commands.findByFullName(name))
    : [...commands.byName.values()];
}

function info(client: Client, args: Bytes[]): Reply {
  return selected(client, args).map((command) => (command ? commandInfo(command) : null));
}

function docsOf(commands: Iterable<Command | undefined>): Reply {
  return new MapReply(
    [...commands].flatMap((command) => {
      if (!command) return [];
      const { spec, group, subcommands } = command;
      const docs = MapReply.of({
        summary: spec.summary,
        group,
        ...(spec.syntax !== '' && { arguments: parseSyntax(spec.syntax).map(describeArgument) }),
        ...(subcommands.size > 0 && { subcommands: docsOf(subcommands.values()) }),
      });
      return [command.fullName, docs];
    }),
  );
}

function describeArgument({ name, type, token, flags, children }: Argument): Reply {
  return MapReply.of({
    name,
    type,
    ...(!children && { display_text: name }),
    ...(token && { token }),
    ...(flags.length > 0 && { flags: statusSet(flags) }),
    ...(children && { arguments: children.map(describeArgument) }),
  });
}

function list({ server }: Client, args: Bytes[]): Reply {
  const isWanted = args.length === 2 ? () => true : filterOf(args);
  const all = [...server.commands.byName.values()].flatMap((command) => [
    command,
    ...command.subcommands.values(),
  ]);
  return all.filter(isWanted).map(({ fullName }) => fullName);
}

function filterOf(args: Bytes[]): (command: Command) => boolean {
  const [, , option, kind, value] = args.map((arg) => arg.toLowerCase());
  if (args.length !== 5 || option !== 'filterby') throw SYNTAX_ERROR;
  if (kind === 'aclcat') return (command) => isInCategory(command, value);
  if (kind === 'pattern') return ({ fullName }) => matchesGlob(value, fullName);
  if (kind === 'module') return () => false;
  throw SYNTAX_ERROR;
}

function getKeys(withFlags: boolean): Handler {
  return ({ server }, [, , ...args]) => {
    const command = server.commands.find(args);
    if (!command) throw new ReplyError('ERR Invalid command specified');
    if (!command.spec.keys?.some(({ flags }) => !flags.includes('not_key'))) {
      throw new ReplyError('ERR The command has no key arguments');
    }
    if (!command.takes(args.length))
      throw new ReplyError('ERR Invalid number of arguments specified for command');
    const keys = lacksPromisedKeys(command, args) ? [] : (command.keysIn(args) ?? []);
    if (keys.length === 0 && !(command.flags & Flag.no_mandatory_keys)) {
      throw new ReplyError('ERR Invalid arguments specified for command');
    }
    return keys.map(({ index, flags }) => (withFlags ? [args[index], keyFlags(flags)] : args[index]));
  };
}

/** Redis reports no keys at all when a range at a fixed place is empty, as in `PFMERGE destination`. */
function lacksPromisedKeys({ spec: { keys = [], findKeys } }: Command, args: Bytes[]): boolean {
  const fixed = keys.filter(({ begin }) => begin !== 'unknown' && 'index' in begin);
  return !findKeys && fixed.some((spec) => locateKeys([spec], args)?.length === 0);
}

const COMMON = { flags: 'loading stale', categories: 'connection', sentinel: 'too' } as const;
const LISTING = { ...COMMON, arity: -2, tips: 'nondeterministic_output_order' };
const BY_NAME = { ...LISTING, syntax: '[command-name [command-name ...]]' };
const OF_CALL = { ...COMMON, arity: -3, syntax: 'command [arg [arg ...]]' };

export const COMMAND: CommandSpec = {
  ...LISTING,
  name: 'command',
  arity: -1,
  syntax: '',
  summary: 'Describes every command.',
  run: info,
  subcommands: [
    {
      ...COMMON,
      name: 'count',
      arity: 2,
      syntax: '',
      summary: 'Counts the commands.',
      run: ({ server }) => server.commands.byName.size,
    },
    { ...BY_NAME, name: 'info', summary: "Gives commands' arity, flags and key positions.", run: info },
    {
      ...BY_NAME,
      name: 'docs',
      summary: "Gives commands' summaries and arguments.",
      run: (client, args) => docsOf(selected(client, args)),
    },
    {
      ...LISTING,
      name: 'list',
      syntax: '[FILTERBY <MODULE module-name | ACLCAT category | PATTERN pattern>]',
      summary: 'Lists the names of commands and subcommands.',
      run: list,
    },
    { ...OF_CALL, name: 'getkeys', summary: 'Picks out the keys of a call.', run: getKeys(false) },
    {
      ...OF_CALL,
      name: 'getkeysandflags',
      summary: 'Picks out the keys of a call, and what it does to each.',
      run: getKeys(true),
    },
    { ...HELP, categories: 'connection' },
  ],
};
