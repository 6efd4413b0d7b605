import type { Bytes } from '../../sim/bytes.ts';
import { isInCategory } from '../commands/categories.ts';
import type { Command } from '../commands/command.ts';
import { ConfigError } from '../config/kinds.ts';
import { INT32_MAX, parseInt64 } from '../protocol/numbers.ts';
import { BAD_SYNTAX } from './command-rules.ts';

/** Valkey's ACL rules `alldbs`, `resetdbs` and `db=0,2`. */
export type DatabaseRights = readonly number[] | 'all';

/** The database that a client's next command will find selected, and how many there are. */
export interface Selection {
  readonly index: number;
  readonly count: number;
}

/** Undefined for a rule about something else. */
export function databaseRightsIn(word: Bytes): DatabaseRights | undefined {
  if (word === 'alldbs' || word === 'resetdbs') return word === 'alldbs' ? 'all' : [];
  if (!word.startsWith('db=')) return undefined;
  const indexes = word
    .slice(3)
    .split(',')
    .map((digits) => {
      const index = parseInt64(digits);
      if (index === undefined) throw new ConfigError(BAD_SYNTAX);
      if (index < 0 || index > INT32_MAX) throw new ConfigError('The provided database ID is out of range');
      return Number(index);
    });
  return [...new Set(indexes)].sort((a, b) => a - b);
}

export function formatDatabaseRights(rights: DatabaseRights): Bytes {
  return rights === 'all' ? 'alldbs' : rights.length > 0 ? `db=${rights.join(',')}` : '';
}

const DATABASE_ARGUMENTS: Readonly<Record<string, readonly number[]>> = {
  select: [1],
  move: [2],
  swapdb: [1, 2],
};
const ON_EVERY_DATABASE = /^(flushall|cluster\|(migrateslots|cancelslotmigrations|flushslot))$/;

/** The argument that names a database beyond these rights, or 0 if the command itself reaches one. */
export function trespassOf(
  allowed: readonly number[],
  command: Command,
  args: readonly Bytes[],
  selected: Selection,
): number | undefined {
  const { fullName, spec } = command;
  const named =
    fullName === 'copy'
      ? args.flatMap((word, at) => (at > 2 && word.toLowerCase() === 'db' ? at + 1 : []))
      : (DATABASE_ARGUMENTS[fullName] ?? []);
  const indexes = named.map((at) => Number(parseInt64(args[at] ?? '')));
  // A number that is no database's is left for the command to refuse.
  if (indexes.every((index) => index >= 0 && index < selected.count)) {
    const trespass = named.find((_, at) => !allowed.includes(indexes[at]));
    if (trespass) return trespass;
  }
  if (ON_EVERY_DATABASE.test(fullName))
    return allowed.filter((index) => index < selected.count).length < selected.count ? 0 : undefined;
  const usesData =
    spec.keys?.some(({ flags }) => !flags.includes('not_key')) ||
    ['keyspace', 'read', 'write'].some((name) => isInCategory(command, name));
  return usesData && fullName !== 'swapdb' && !allowed.includes(selected.index) ? 0 : undefined;
}
