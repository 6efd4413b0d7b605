import type { Bytes } from '../../../sim/bytes.ts';
import type { CommandSpec } from '../../commands/command.ts';
import { DIRECTIVES } from '../../config/directives.ts';
import { refusalOf } from '../../config/kinds.ts';
import { matchesGlob } from '../../protocol/glob.ts';
import { parseInt64 } from '../../protocol/numbers.ts';
import { MapReply, OK, type Reply } from '../../protocol/reply.ts';
import { HIGHEST_PORT } from '../addresses.ts';
import { formatOption, parseYesNo, type Periods } from '../options.ts';
import type { Sentinel } from '../sentinel.ts';
import { fail, saveAndReply, subcommand } from './subcommand.ts';

type Value = Bytes | number | boolean;

/** What SENTINEL CONFIG reaches. A reader gives undefined for a bad value. */
const READERS: Record<string, (word: Bytes) => Value | undefined> = {
  'resolve-hostnames': parseYesNo,
  'announce-hostnames': parseYesNo,
  'announce-ip': String,
  'announce-port'(word) {
    const port = Number(parseInt64(word));
    return port >= 0 && port <= HIGHEST_PORT ? port : undefined;
  },
  'sentinel-user': String,
  'sentinel-pass': String,
  loglevel: (word) => (refusalOf(() => DIRECTIVES.loglevel.parse([word], undefined)) ? undefined : word),
};

function config(sentinel: Sentinel, [verb, ...words]: Bytes[]): Reply {
  if (verb.toLowerCase() === 'get') return getConfig(sentinel, words);
  if (verb.toLowerCase() === 'set' && words.length >= 2) return setConfig(sentinel, words);
  return fail(
    'Only SENTINEL CONFIG GET <param> [<param> <param> ...]/ SET <param> <value> [<param> <value> ...] are supported.',
  );
}

function getConfig({ options, server }: Sentinel, patterns: Bytes[]): Reply {
  const values: Record<string, Value> = { ...options, loglevel: server.config.values.loglevel };
  const names = patterns.flatMap((pattern) =>
    Object.keys(READERS).filter((name) => matchesGlob(pattern.toLowerCase(), name)),
  );
  return new MapReply([...new Set(names)].flatMap((name) => [name, formatOption(values[name])]));
}

function setConfig(sentinel: Sentinel, words: Bytes[]): Reply {
  const { loglevel, ...options } = readChanges(words);
  Object.assign(sentinel.options, options);
  if (loglevel)
    sentinel.server.config.set('loglevel', DIRECTIVES.loglevel.parse([String(loglevel)], undefined));
  const reply = saveAndReply(sentinel);
  if ('sentinel-user' in options || 'sentinel-pass' in options) {
    for (const { peers } of sentinel.masters.values()) for (const peer of peers) peer.link.close();
  }
  return reply;
}

/** All are checked before any takes effect. */
function readChanges(words: Bytes[]): Record<string, Value> {
  const changes: Record<string, Value> = {};
  for (let index = 0; index < words.length; index += 2) {
    const [option, word] = words.slice(index, index + 2);
    const name = option.toLowerCase();
    if (!Object.hasOwn(READERS, name)) fail(`Invalid argument '${option}' to SENTINEL CONFIG SET`);
    if (name in changes) fail(`Duplicate argument '${option}' to SENTINEL CONFIG SET`);
    if (word === undefined) fail(`Missing argument '${option}' value`);
    changes[name] = READERS[name](word) ?? fail(`Invalid value '${word}' to SENTINEL CONFIG SET '${option}'`);
  }
  return changes;
}

function debug({ periods }: Sentinel, words: Bytes[]): Reply {
  if (words.length === 0) {
    return new MapReply(Object.entries(periods).flatMap(([name, ms]) => [name.toUpperCase(), String(ms)]));
  }
  for (let index = 0; index < words.length; index += 2) {
    const [option, word] = words.slice(index, index + 2);
    if (!Object.hasOwn(periods, option.toLowerCase()) || word === undefined) {
      fail(`Unknown option or number of arguments for SENTINEL DEBUG '${option}'`);
    }
    const ms = Number(parseInt64(word));
    if (!(ms > 0)) fail(`Invalid argument '${word}' for SENTINEL DEBUG '${option}'`);
    periods[option.toLowerCase() as keyof Periods] = ms;
  }
  return OK;
}

export const settings: CommandSpec[] = [
  subcommand(
    'config',
    -4,
    '<GET pattern [pattern ...] | SET option value [option value ...]>',
    'Reads or changes the settings of the sentinel itself.',
    config,
  ),
  subcommand('debug', -2, '[timer milliseconds ...]', 'Reads or changes its built-in timers.', debug),
];
