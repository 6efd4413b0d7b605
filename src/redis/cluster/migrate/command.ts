import type { Bytes } from '../../../sim/bytes.ts';
import { integerArgument } from '../../commands/arguments.ts';
import type { CommandSpec } from '../../commands/command.ts';
import { SYNTAX_ERROR } from '../../commands/errors.ts';
import { key, keyAfter, type KeyReference } from '../../commands/key-specs.ts';
import { type Reply, ReplyError, Status } from '../../protocol/reply.ts';
import type { Client } from '../../server/client.ts';
import { Transfer } from './transfer.ts';

const NO_KEY = new Status('NOKEY');
const KEY_INDEX = 3;
const FIRST_OPTION = 6;
const DEFAULT_TIMEOUT_MS = 1000;
const KEY_FLAGS = 'RW access delete';
const VALUE_COUNTS = new Map([
  ['copy', 0],
  ['replace', 0],
  ['auth', 1],
  ['auth2', 2],
]);

/** Each option with its values, and where the list after KEYS starts, if there is one. */
function readOptions(args: readonly Bytes[]): { options: [string, Bytes[]][]; listStart?: number } {
  const options: [string, Bytes[]][] = [];
  for (let index = FIRST_OPTION; index < args.length;) {
    const name = args[index++].toLowerCase();
    if (name === 'keys') return { options, listStart: index };
    options.push([name, args.slice(index, (index += VALUE_COUNTS.get(name) ?? 0))]);
  }
  return { options };
}

function findKeys(args: readonly Bytes[]): KeyReference[] {
  const { listStart } = readOptions(args);
  const flags = KEY_FLAGS.split(' ');
  if (listStart === undefined) return [{ index: KEY_INDEX, flags }];
  return args[KEY_INDEX] === ''
    ? args.slice(listStart).map((_, at) => ({ index: listStart + at, flags }))
    : [];
}

function migrate(client: Client, args: Bytes[]): Reply | undefined {
  const { options, listStart } = readOptions(args);
  if (options.some(([name, values]) => VALUE_COUNTS.get(name) !== values.length)) throw SYNTAX_ERROR;
  if (listStart !== undefined && args[KEY_INDEX] !== '') {
    throw new ReplyError(
      'ERR When using MIGRATE KEYS option, the key argument must be set to the empty string',
    );
  }
  const timeoutMs = integerArgument(args[5]);
  const dbIndex = integerArgument(args[4]);
  const entries = findKeys(args).flatMap(({ index }) => client.db.read(args[index]) ?? []);
  if (entries.length === 0) return NO_KEY;
  if (client.mustNotWait)
    throw new ReplyError('ERR Redscope cannot run MIGRATE inside a transaction or a script');
  new Transfer(client, entries, {
    host: args[1],
    port: parseInt(args[2]) || 0,
    dbIndex,
    timeoutMs: timeoutMs > 0 ? timeoutMs : DEFAULT_TIMEOUT_MS,
    keepsKeys: options.some(([name]) => name === 'copy'),
    replaces: options.some(([name]) => name === 'replace'),
    credentials: options.findLast(([name]) => name.startsWith('auth'))?.[1],
  }).start();
  return client.startWaiting({ reason: 'migrate' });
}

export const MIGRATE: CommandSpec = {
  name: 'migrate',
  arity: -6,
  flags: 'write',
  categories: 'keyspace dangerous',
  tips: 'nondeterministic_output',
  keys: [key(KEY_INDEX, KEY_FLAGS), keyAfter('KEYS', -2, `${KEY_FLAGS} incomplete`, -1)],
  findKeys,
  syntax:
    'host port <key | ""> destination-db timeout [COPY] [REPLACE] ' +
    '[AUTH password | AUTH2 username password] [KEYS key [key ...]]',
  summary: 'Moves keys to another server. This one does nothing else meanwhile.',
  run: migrate,
};
