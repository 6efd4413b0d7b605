import type { Bytes } from '../../../sim/bytes.ts';
import { INT32_MAX, type Int64 } from '../../protocol/numbers.ts';
import type { Reply, ReplyError } from '../../protocol/reply.ts';
import type { Client } from '../../server/client.ts';
import { Cost } from '../../server/cost.ts';
import { NEVER } from '../../store/value.ts';
import { rangedArgument } from '../arguments.ts';
import type { CommandSpec } from '../command.ts';
import { keyCount } from '../key-specs.ts';
import { isTimeUnit, TIME_SYNTAX, type TimeUnit } from '../keys/deadlines.ts';
import { deadlineIn, type Grammar, readOptions } from './set-options.ts';

/** Redis and Valkey each added MSETEX, with these differences. */
export interface MsetexDialect {
  readonly badCount: string;
  readonly tooFewPairs: ReplyError;
  /** The order of a key's `expire` and `set` events. */
  readonly announcesExpiryFirst: boolean;
  /** The ways to give a time that reach replicas as they are. */
  readonly replicatedUnits: readonly TimeUnit[];
}

const GRAMMAR: Grammar = { words: ['NX', 'XX', 'KEEPTTL'] };

function withAbsoluteTime(args: readonly Bytes[], optionsAt: number, atMs: Int64): Bytes[] {
  const rewritten = [...args];
  for (let index = optionsAt; index < args.length; index++)
    if (isTimeUnit(args[index].toUpperCase())) rewritten.splice(index++, 2, 'PXAT', String(atMs));
  return rewritten;
}

function msetex(client: Client, args: Bytes[], dialect: MsetexDialect): Reply {
  const { db } = client;
  const pairCount = rangedArgument(args[1], 1, INT32_MAX, dialect.badCount);
  const end = 2 + pairCount * 2;
  if (end > args.length) throw dialect.tooFewPairs;
  const options = readOptions(args, end, GRAMMAR);
  const { condition, expiry } = options;
  const atMs = deadlineIn(client, options, args[0]);
  client.work((pairCount - 1) * Cost.lookup);
  for (let index = 2; condition && index < end; index += 2)
    if (condition === (db.write(args[index]) ? 'NX' : 'XX')) return 0;

  for (let index = 2; index < end; index += 2) {
    const name = args[index];
    let entry = db.write(name);
    if (entry) db.overwrite(entry, args[index + 1]);
    else entry = db.add(name, args[index + 1]);
    if (expiry !== 'KEEPTTL') db.setExpiry(entry, atMs ?? NEVER);
    if (atMs !== undefined && dialect.announcesExpiryFirst) db.notify('generic', 'expire', name);
    db.changed(entry, 'string', 'set');
    if (atMs !== undefined && !dialect.announcesExpiryFirst) db.notify('generic', 'expire', name);
  }
  if (atMs !== undefined && !dialect.replicatedUnits.includes(expiry as TimeUnit))
    client.replicateAs(withAbsoluteTime(args, end, atMs));
  return 1;
}

export function msetexCommand(dialect: MsetexDialect): CommandSpec {
  return {
    name: 'msetex',
    arity: -4,
    flags: 'write denyoom',
    keys: [keyCount(1, 'OW update', 2)],
    tips: 'request_policy:multi_shard response_policy:all_succeeded',
    syntax: `numkeys key value [key value ...] [NX | XX] [${TIME_SYNTAX} | KEEPTTL]`,
    summary: 'Stores several strings in one step, with one expiry time for them all.',
    run: (client, args) => msetex(client, args, dialect),
  };
}
