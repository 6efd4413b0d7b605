import type { Bytes } from '../../sim/bytes.ts';
import type { CommandSpec } from '../commands/command.ts';
import { subcommandSyntaxError } from '../commands/errors.ts';
import { HELP } from '../commands/help.ts';
import { dumpLibraries, readLibraries } from '../persistence/rdb/payload.ts';
import { matchesGlob } from '../protocol/glob.ts';
import { MapReply, OK, type Reply, ReplyError, SetReply, Status } from '../protocol/reply.ts';
import type { Client } from '../server/client.ts';
import { Functions, type Library, type Policy } from './functions.ts';
import { busyError, Runner } from './runner.ts';
import { SCRIPT_FLAGS } from './shebang.ts';

const POLICIES: readonly Policy[] = ['append', 'replace', 'flush'];

/** Counts as a write once it has worked, and so reaches replicas and the AOF. */
function changing(change: (functions: Functions, args: Bytes[]) => Reply | void): CommandSpec['run'] {
  return ({ server }, args) => {
    const reply = change(server.part(Functions), args);
    server.changeCount++;
    return reply ?? OK;
  };
}

function load(functions: Functions, args: Bytes[]): Reply {
  const options = args.slice(2, -1);
  const unknown = options.find((option) => option.toLowerCase() !== 'replace');
  if (unknown !== undefined) throw new ReplyError(`ERR Unknown option given: ${unknown}`);
  return functions.load(args[args.length - 1], options.length > 0);
}

function restore(functions: Functions, args: Bytes[]): void {
  if (args.length > 4) throw subcommandSyntaxError(args);
  const policy = POLICIES.find((each) => each === (args[3] ?? 'append').toLowerCase());
  if (!policy)
    throw new ReplyError('ERR Wrong restore policy given, value should be either FLUSH, APPEND or REPLACE.');
  functions.restore(readLibraries(functions.server, args[2]), policy);
}

function flush(functions: Functions, args: Bytes[]): void {
  if (args.length > 3) throw subcommandSyntaxError(args);
  if (!/^a?sync$/i.test(args[2] ?? 'sync'))
    throw new ReplyError('ERR FUNCTION FLUSH only supports SYNC|ASYNC option');
  functions.restore([], 'flush');
}

function describe({ name, source, functions }: Library, withCode: boolean): Reply {
  const described = functions.map(({ name: functionName, description, flags }) => {
    const flagNames = SCRIPT_FLAGS.filter((flag) => flags.has(flag)).map((flag) => new Status(flag));
    return MapReply.of({ name: functionName, description, flags: new SetReply(flagNames) });
  });
  return new MapReply([
    'library_name',
    name,
    'engine',
    'LUA',
    'functions',
    described,
    ...(withCode ? ['library_code', source] : []),
  ]);
}

function list({ server }: Client, args: Bytes[]): Reply {
  let withCode = false;
  let pattern: Bytes | undefined;
  for (let index = 2; index < args.length; index++) {
    const option = args[index].toLowerCase();
    if (option === 'withcode' && !withCode) withCode = true;
    else if (option !== 'libraryname' || pattern !== undefined)
      throw new ReplyError(`ERR Unknown argument ${args[index]}`);
    else if (++index < args.length) pattern = args[index].toLowerCase();
    else throw new ReplyError('ERR library name argument was not given');
  }
  return [...server.part(Functions).libraries.values()]
    .filter(({ name }) => matchesGlob(pattern ?? '*', name.toLowerCase()))
    .map((library) => describe(library, withCode));
}

function stats({ server }: Client): Reply {
  const { current, durationMs } = server.part(Runner);
  if (current?.dialect === 'eval') throw busyError('eval');
  const { libraries, count } = server.part(Functions);
  return MapReply.of({
    running_script: current
      ? new MapReply(['name', current.name, 'command', current.args, 'duration_ms', durationMs])
      : null,
    engines: MapReply.of({ LUA: MapReply.of({ libraries_count: libraries.size, functions_count: count }) }),
  });
}

function kill({ server }: Client): Reply {
  server.part(Runner).kill('function');
  return OK;
}

const READING = { arity: 2, flags: 'noscript', categories: 'scripting', syntax: '' };
const WHILE_BUSY = { ...READING, flags: 'noscript allow_busy' };
const WRITING = {
  flags: 'write noscript',
  categories: 'scripting',
  tips: 'request_policy:all_shards response_policy:all_succeeded',
};
const GROWING = { ...WRITING, arity: -3, flags: 'write denyoom noscript' };

export const FUNCTION: CommandSpec = {
  name: 'function',
  arity: -2,
  flags: '',
  syntax: '',
  summary: 'Manages libraries of Lua functions, which are saved and replicated with the data.',
  subcommands: [
    {
      ...WRITING,
      name: 'delete',
      arity: 3,
      syntax: 'library-name',
      summary: 'Deletes a library.',
      run: changing((functions, args) => functions.delete(args[2])),
    },
    {
      ...READING,
      name: 'dump',
      summary: 'Gives every library in a form that RESTORE takes.',
      run: ({ server }) => dumpLibraries(server, server.part(Functions).sources),
    },
    {
      ...WRITING,
      name: 'flush',
      arity: -2,
      syntax: '[ASYNC | SYNC]',
      summary: 'Deletes every library.',
      run: changing(flush),
    },
    {
      ...WHILE_BUSY,
      name: 'kill',
      tips: 'request_policy:all_shards response_policy:one_succeeded',
      summary: 'Stops the running function, if it has written nothing.',
      run: kill,
    },
    {
      ...READING,
      name: 'list',
      arity: -2,
      tips: 'nondeterministic_output_order',
      syntax: '[LIBRARYNAME pattern] [WITHCODE]',
      summary: 'Describes the libraries and their functions.',
      run: list,
    },
    {
      ...GROWING,
      name: 'load',
      syntax: '[REPLACE] function-code',
      summary: 'Adds a library.',
      run: changing(load),
    },
    {
      ...GROWING,
      name: 'restore',
      syntax: 'serialized-value [FLUSH | APPEND | REPLACE]',
      summary: 'Adds the libraries that DUMP gave.',
      run: changing(restore),
    },
    {
      ...WHILE_BUSY,
      name: 'stats',
      tips: 'nondeterministic_output request_policy:all_shards response_policy:special',
      summary: 'Tells which function is running, and how many there are.',
      run: stats,
    },
    { ...HELP, categories: 'scripting' },
  ],
};
