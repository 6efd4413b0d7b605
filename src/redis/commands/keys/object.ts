import { parseInt64 } from '../../protocol/numbers.ts';
import { type Reply, ReplyError } from '../../protocol/reply.ts';
import type { Server } from '../../server/server.ts';
import { isSmallInteger, LONGEST_EMBEDDED_STRING } from '../../store/allocation.ts';
import type { Entry, Value } from '../../store/value.ts';
import type { CommandSpec } from '../command.ts';
import { HELP } from '../help.ts';
import { key } from '../key-specs.ts';

const SHARED_REFERENCE_COUNT = 2 ** 31 - 1;
const POLICY_NOTE =
  'Please note that when switching between policies at runtime LRU and LFU data will take some time to adjust.';

export function encodingOf(value: Value): string {
  if (typeof value !== 'string') return value.encoding;
  if (value.length > LONGEST_EMBEDDED_STRING) return 'raw';
  return parseInt64(value) === undefined ? 'embstr' : 'int';
}

export function referenceCountOf({ value }: Entry, { memory }: Server): number {
  return isSmallInteger(value) && memory.sharesIntegers ? SHARED_REFERENCE_COUNT : 1;
}

function idleTime(entry: Entry, { usage }: Server): Reply {
  if (!usage.countsFrequency) return usage.idleSeconds(entry);
  throw new ReplyError(`ERR An LFU maxmemory policy is selected, idle time not tracked. ${POLICY_NOTE}`);
}

function frequency(entry: Entry, { usage }: Server): Reply {
  if (usage.countsFrequency) return usage.frequency(entry);
  throw new ReplyError(
    `ERR An LFU maxmemory policy is not selected, access frequency not tracked. ${POLICY_NOTE}`,
  );
}

function inspector(
  name: string,
  summary: string,
  inspect: (entry: Entry, server: Server) => Reply,
): CommandSpec {
  return {
    name,
    arity: 3,
    flags: 'readonly',
    categories: 'keyspace',
    keys: [key(2, 'RO')],
    tips: 'nondeterministic_output',
    syntax: 'key',
    summary,
    run({ db, server }, args) {
      const entry = db.find(args[2]);
      server.stats[entry ? 'keyspaceHits' : 'keyspaceMisses']++;
      return entry ? inspect(entry, server) : null;
    },
  };
}

export const objectCommand: CommandSpec = {
  name: 'object',
  arity: -2,
  flags: '',
  categories: '',
  syntax: 'subcommand [argument ...]',
  summary: 'Shows how a key is kept, without counting as a use of it.',
  subcommands: [
    inspector('encoding', 'Names the structure that holds the value.', ({ value }) => encodingOf(value)),
    inspector('freq', "Tells a key's logarithmic use counter, under an LFU policy.", frequency),
    inspector('idletime', 'Tells the seconds since a key was last used.', idleTime),
    inspector('refcount', 'Counts the references to the value.', referenceCountOf),
    { ...HELP, categories: 'keyspace', sentinel: undefined },
  ],
};
