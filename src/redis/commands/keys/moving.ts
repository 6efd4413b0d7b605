import type { Bytes } from '../../../sim/bytes.ts';
import { OK, type Reply, ReplyError } from '../../protocol/reply.ts';
import type { Client } from '../../server/client.ts';
import { Cost } from '../../server/cost.ts';
import { isSmallInteger } from '../../store/allocation.ts';
import type { Database } from '../../store/database.ts';
import { MutableString } from '../../store/mutable-string.ts';
import type { Entry, Value } from '../../store/value.ts';
import type { CommandSpec } from '../command.ts';
import { NO_SUCH_KEY, SYNTAX_ERROR } from '../errors.ts';
import { key } from '../key-specs.ts';
import { databaseAt, indexArgument } from './databases.ts';

const SAME_OBJECT = new ReplyError('ERR source and destination objects are the same');

/** Returns false when the name is taken and must stay so. */
function makeRoom(db: Database, name: Bytes, mayReplace: boolean): boolean {
  const occupant = db.write(name);
  if (occupant && mayReplace) {
    db.remove(occupant);
    db.free(occupant.value);
  }
  return !occupant || mayReplace;
}

function transfer(entry: Entry, from: Database, to: Database, name: Bytes, event: string): void {
  const moved = to.add(name, entry.value);
  to.setExpiry(moved, entry.expiresAtMs);
  from.remove(entry);
  from.notify('generic', `${event}_from`, entry.key);
  from.modified(entry.key, 0);
  to.changed(moved, 'generic', `${event}_to`);
}

function rename({ db }: Client, [, name, newName]: Bytes[], mayReplace: boolean): boolean {
  const entry = db.write(name);
  if (!entry) throw NO_SUCH_KEY;
  if (name === newName || !makeRoom(db, newName, mayReplace)) return false;
  transfer(entry, db, db, newName, 'rename');
  return true;
}

function move(client: Client, [, name, index]: Bytes[]): Reply {
  if (client.server.mode === 'cluster') throw new ReplyError('ERR MOVE is not allowed in cluster mode');
  const target = databaseAt(client, indexArgument(index));
  if (target === client.db) throw SAME_OBJECT;
  const entry = client.db.write(name);
  if (!entry || !makeRoom(target, name, false)) return 0;
  transfer(entry, client.db, target, name, 'move');
  return 1;
}

/** A copy never shares its object, as other small integers do. */
function copyOf(value: Value): Value {
  if (typeof value !== 'string') return value.copy();
  return isSmallInteger(value) ? new MutableString(value, 'int') : value;
}

function copy(client: Client, args: Bytes[]): Reply {
  const [, name, newName] = args;
  let target = client.db;
  let mayReplace = false;
  for (let index = 3; index < args.length; index++) {
    const option = args[index].toUpperCase();
    if (option === 'REPLACE') mayReplace = true;
    else if (option === 'DB' && ++index < args.length)
      target = databaseAt(client, indexArgument(args[index]));
    else throw SYNTAX_ERROR;
  }
  if (target === client.db && name === newName) throw SAME_OBJECT;
  const entry = client.db.read(name);
  if (!entry) return 0;
  const { value } = entry;
  client.server.capacity.requireFor(client, value);
  if (!makeRoom(target, newName, mayReplace)) return 0;
  const twin = target.add(newName, copyOf(value));
  target.setExpiry(twin, entry.expiresAtMs);
  target.changed(twin, 'generic', 'copy_to');
  const pieces = typeof value === 'string' ? 1 : (value.allocationCount ?? 1);
  client.work(pieces * Cost.lookup + entry.memoryBytes * Cost.byte);
  return 1;
}

export const movingCommands: CommandSpec[] = [
  {
    name: 'rename',
    arity: 3,
    flags: 'write',
    keys: [key(1, 'RW access delete'), key(2, 'OW update')],
    syntax: 'key newkey',
    summary: 'Gives a key another name, in place of any key that had it.',
    run(client, args) {
      rename(client, args, true);
      return OK;
    },
  },
  {
    name: 'renamenx',
    arity: 3,
    flags: 'write fast',
    keys: [key(1, 'RW access delete'), key(2, 'OW insert')],
    syntax: 'key newkey',
    summary: 'Gives a key another name, if that name is free.',
    run: (client, args) => Number(rename(client, args, false)),
  },
  {
    name: 'move',
    arity: 3,
    flags: 'write fast',
    keys: [key(1, 'RW access update')],
    syntax: 'key db',
    summary: 'Takes a key to another database, if its name is free there.',
    run: move,
  },
  {
    name: 'copy',
    arity: -3,
    flags: 'write denyoom',
    keys: [key(1, 'RO access'), key(2, 'OW update')],
    syntax: 'source destination [DB destination-db] [REPLACE]',
    summary: 'Duplicates a key, with its expiry time.',
    run: copy,
  },
];
