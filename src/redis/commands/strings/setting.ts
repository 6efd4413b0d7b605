import type { Bytes } from '../../../sim/bytes.ts';
import { OK, type Reply } from '../../protocol/reply.ts';
import type { Client } from '../../server/client.ts';
import { Cost } from '../../server/cost.ts';
import { bytesOf } from '../../store/mutable-string.ts';
import { NEVER } from '../../store/value.ts';
import type { CommandSpec, Handler } from '../command.ts';
import { wrongArity } from '../errors.ts';
import { key, type KeyReference, keyRange } from '../key-specs.ts';
import { deleteAsExpired, hasPassed, TIME_SYNTAX } from '../keys/deadlines.ts';
import { asString, readString } from './access.ts';
import { deadlineIn, type Grammar, readOptions, type SetOptions, setOptions } from './set-options.ts';

export const SET_GRAMMAR: Grammar = { words: ['NX', 'XX', 'GET', 'KEEPTTL'] };
const PLAIN = setOptions();
const IF_ABSENT = setOptions('NX');
const OVERWRITTEN: KeyReference[] = [{ index: 1, flags: ['OW', 'update'] }];
const READ_AND_WRITTEN: KeyReference[] = [{ index: 1, flags: ['RW', 'access', 'update'] }];

function isGet(arg: Bytes, index: number): boolean {
  return index >= 3 && arg.length === 3 && arg.toUpperCase() === 'GET';
}

/** Answers as SET does. */
function store(client: Client, args: Bytes[], value: Bytes, options: SetOptions): Reply {
  const { db } = client;
  const name = args[1];
  const atMs = deadlineIn(client, options, args[0]);
  const { getIndexes, comparison } = options;
  const old = getIndexes ? readString(db, name) : null;
  let entry = db.write(name);
  if (options.condition === (entry ? 'NX' : 'XX')) return old;
  if (comparison && !comparison(entry ? bytesOf(asString(entry)!.value) : null)) return old;
  const reply = getIndexes ? old : OK;
  if (atMs !== undefined && client.server.profile.rules.setDeletesExpired && hasPassed(client, atMs)) {
    if (entry) deleteAsExpired(client, entry);
    return reply;
  }

  if (entry) db.overwrite(entry, value);
  else entry = db.add(name, value);
  if (options.expiry !== 'KEEPTTL') db.setExpiry(entry, atMs ?? NEVER);
  db.changed(entry, 'string', 'set');
  if (atMs !== undefined) {
    db.notify('generic', 'expire', name);
    if (options.expiry !== 'PXAT') client.replicateAs(['SET', name, value, 'PXAT', String(atMs)]);
  } else if (getIndexes) {
    client.replicateAs(args.filter((_, index) => !getIndexes.includes(index)));
  }
  return reply;
}

export function setWith(grammar: Grammar): Handler {
  return (client, args) =>
    store(client, args, args[2], args.length === 3 ? PLAIN : readOptions(args, 3, grammar));
}

function getAndSet(client: Client, args: Bytes[]): Reply {
  const old = readString(client.db, args[1]);
  store(client, args, args[2], PLAIN);
  client.replicateAs(['SET', args[1], args[2]]);
  return old;
}

function setMany(client: Client, args: Bytes[], onlyIfAllAbsent: boolean): Reply {
  const { db } = client;
  if (args.length % 2 === 0) throw wrongArity(args[0].toLowerCase());
  if (onlyIfAllAbsent && args.some((name, index) => index % 2 === 1 && db.write(name))) return 0;
  for (let index = 1; index < args.length; index += 2)
    db.changed(db.put(args[index], args[index + 1]), 'string', 'set');
  client.work(((args.length - 3) / 2) * Cost.lookup);
  return onlyIfAllAbsent ? 1 : OK;
}

export const settingCommands: CommandSpec[] = [
  {
    name: 'set',
    arity: -3,
    flags: 'write denyoom',
    keys: [key(1, 'RW access update variable_flags')],
    findKeys: (args) => (args.some(isGet) ? READ_AND_WRITTEN : OVERWRITTEN),
    syntax: `key value [NX | XX] [GET] [${TIME_SYNTAX} | KEEPTTL]`,
    summary: 'Stores a string, whatever the key held.',
    run: setWith(SET_GRAMMAR),
  },
  {
    name: 'setnx',
    arity: 3,
    flags: 'write denyoom fast',
    keys: [key(1, 'OW insert')],
    syntax: 'key value',
    summary: 'Stores a string if the key is free.',
    run: (client, args) => (store(client, args, args[2], IF_ABSENT) ? 1 : 0),
  },
  {
    name: 'setex',
    arity: 4,
    flags: 'write denyoom',
    keys: [key(1, 'OW update')],
    syntax: 'key seconds value',
    summary: 'Stores a string for some seconds.',
    run: (client, args) => store(client, args, args[3], setOptions(undefined, 'EX', args[2])),
  },
  {
    name: 'psetex',
    arity: 4,
    flags: 'write denyoom',
    keys: [key(1, 'OW update')],
    syntax: 'key milliseconds value',
    summary: 'Stores a string for some milliseconds.',
    run: (client, args) => store(client, args, args[3], setOptions(undefined, 'PX', args[2])),
  },
  {
    name: 'getset',
    arity: 3,
    flags: 'write denyoom fast',
    keys: [key(1, 'RW access update')],
    syntax: 'key value',
    summary: 'Stores a string and hands back the one before.',
    run: getAndSet,
  },
  {
    name: 'mset',
    arity: -3,
    flags: 'write denyoom',
    keys: [keyRange(1, -1, 'OW update', 2)],
    tips: 'request_policy:multi_shard response_policy:all_succeeded',
    syntax: 'key value [key value ...]',
    summary: 'Stores several strings in one step.',
    run: (client, args) => setMany(client, args, false),
  },
  {
    name: 'msetnx',
    arity: -3,
    flags: 'write denyoom',
    keys: [keyRange(1, -1, 'OW insert', 2)],
    syntax: 'key value [key value ...]',
    summary: 'Stores several strings if all their keys are free, and otherwise none.',
    run: (client, args) => setMany(client, args, true),
  },
];
