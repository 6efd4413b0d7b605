import type { Bytes } from '../../sim/bytes.ts';
import type { CommandSpec } from '../commands/command.ts';
import { SYNTAX_ERROR } from '../commands/errors.ts';
import { HELP } from '../commands/help.ts';
import { directiveOf } from '../config/config.ts';
import { ALIASES, directiveNamed, type DirectiveName, DIRECTIVES, IMMUTABLE } from '../config/directives.ts';
import { refusalOf } from '../config/file.ts';
import { rewriteConfigFile } from '../config/rewrite.ts';
import { matchesGlob } from '../protocol/glob.ts';
import { MapReply, OK, type Reply, ReplyError } from '../protocol/reply.ts';
import type { Client } from '../server/client.ts';
import { Stats } from '../server/stats.ts';
import { EVERY_NODE } from './client-commands.ts';

const SPELLINGS = [...Object.keys(DIRECTIVES), ...ALIASES.keys()];

function get({ server: { config } }: Client, args: Bytes[]): Reply {
  const spellings = args
    .slice(2)
    .flatMap((pattern) =>
      /[[*?]/.test(pattern) ? SPELLINGS.filter((each) => matchesGlob(pattern.toLowerCase(), each)) : pattern,
    );
  return new MapReply(
    [...new Set(spellings)].flatMap((spelling) => {
      const name = directiveNamed(spelling);
      return name ? [spelling, config.format(name)] : [];
    }),
  );
}

function set({ server: { config } }: Client, args: Bytes[]): Reply {
  if (args.length % 2 !== 0) throw SYNTAX_ERROR;
  for (let index = 2; index < args.length; index += 2) {
    const name: DirectiveName | undefined = directiveNamed(args[index]);
    if (!name)
      throw new ReplyError(`ERR Unknown option or number of arguments for CONFIG SET - '${args[index]}'`);
    const directive = directiveOf(name);
    const words = directive.hasWords ? args[index + 1].split(' ') : [args[index + 1]];
    const problem = IMMUTABLE.has(name)
      ? "can't set immutable config"
      : refusalOf(() =>
          config.set(
            name,
            directive.parse(words, name === 'save' ? undefined : config.values[name]) as never,
          ),
        );
    if (problem)
      throw new ReplyError(
        `ERR CONFIG SET failed (possibly related to argument '${args[index]}') - ${problem}`,
      );
  }
  return OK;
}

function rewrite({ server }: Client): Reply {
  if (!rewriteConfigFile(server.config, server.host.files)) {
    throw new ReplyError('ERR The server is running without a config file');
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
