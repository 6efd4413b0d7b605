import type { Bytes } from '../../../sim/bytes.ts';
import { MapReply, type Reply } from '../../protocol/reply.ts';
import type { Client } from '../../server/client.ts';
import { Cost } from '../../server/cost.ts';
import type { Hash } from '../../store/hash.ts';
import type { CommandSpec } from '../command.ts';
import { key } from '../key-specs.ts';
import { sampleCollection } from '../sampling.ts';
import { type Elements, scanCollection } from '../scanning.ts';
import { typeCheck } from '../typed-keys.ts';

export const asHash = typeCheck<Hash>('hash');

function readHash({ db }: Client, args: Bytes[]): Hash | undefined {
  return asHash(db.read(args[1]))?.value;
}

function readWholeHash(client: Client, args: Bytes[]): Hash | undefined {
  const hash = readHash(client, args);
  if (hash?.encoding === 'hashtable') client.work(hash.length * Cost.lookup);
  return hash;
}

function elementsOf(hash: Hash | undefined): Elements | undefined {
  return (
    hash && {
      names: hash.fields,
      valueAt: (index) => hash.values[index],
      isCompact: hash.encoding === 'listpack',
    }
  );
}

function getMany(client: Client, args: Bytes[]): Reply {
  const hash = readHash(client, args);
  return args.slice(2).map((field) => hash?.get(field) ?? null);
}

function getAll(client: Client, args: Bytes[]): Reply {
  return new MapReply(readWholeHash(client, args)?.fieldsAndValues() ?? []);
}

const READ = [key(1, 'RO access')];
const MEASURED = [key(1, 'RO')];
const WHOLE = {
  arity: 2,
  flags: 'readonly',
  keys: READ,
  tips: 'nondeterministic_output_order',
  syntax: 'key',
};

export const readingCommands: CommandSpec[] = [
  {
    name: 'hget',
    arity: 3,
    flags: 'readonly fast',
    keys: READ,
    syntax: 'key field',
    summary: 'Reads one field.',
    run: (client, args) => readHash(client, args)?.get(args[2]) ?? null,
  },
  {
    name: 'hmget',
    arity: -3,
    flags: 'readonly fast',
    keys: READ,
    syntax: 'key field [field ...]',
    summary: 'Reads several fields.',
    run: getMany,
  },
  {
    name: 'hexists',
    arity: 3,
    flags: 'readonly fast',
    keys: MEASURED,
    syntax: 'key field',
    summary: 'Tells whether a hash has a field.',
    run: (client, args) => (readHash(client, args)?.get(args[2]) === undefined ? 0 : 1),
  },
  {
    name: 'hlen',
    arity: 2,
    flags: 'readonly fast',
    keys: MEASURED,
    syntax: 'key',
    summary: 'Counts the fields of a hash.',
    run: (client, args) => readHash(client, args)?.length ?? 0,
  },
  {
    name: 'hstrlen',
    arity: 3,
    flags: 'readonly fast',
    keys: MEASURED,
    syntax: 'key field',
    summary: "Counts the bytes of a field's value.",
    run: (client, args) => readHash(client, args)?.get(args[2])?.length ?? 0,
  },
  { ...WHOLE, name: 'hgetall', summary: 'Lists every field with its value.', run: getAll },
  {
    ...WHOLE,
    name: 'hkeys',
    summary: 'Lists every field.',
    run: (client, args) => readWholeHash(client, args)?.fields.slice() ?? [],
  },
  {
    ...WHOLE,
    name: 'hvals',
    summary: 'Lists every value.',
    run: (client, args) => readWholeHash(client, args)?.values.slice() ?? [],
  },
  {
    name: 'hrandfield',
    arity: -2,
    flags: 'readonly',
    keys: READ,
    tips: 'nondeterministic_output',
    syntax: 'key [count [WITHVALUES]]',
    summary: 'Picks fields by chance. A negative count allows repeats.',
    run: (client, args) =>
      sampleCollection(client, args, 'WITHVALUES', () => elementsOf(readHash(client, args))),
  },
  {
    name: 'hscan',
    arity: -3,
    flags: 'readonly',
    keys: READ,
    tips: 'nondeterministic_output',
    syntax: 'key cursor [MATCH pattern] [COUNT count]',
    summary: 'Lists fields and values a few at a time.',
    run: (client, args) => scanCollection(client, args, () => elementsOf(readHash(client, args))),
  },
];
