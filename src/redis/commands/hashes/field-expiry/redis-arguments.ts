import type { Bytes } from '../../../../sim/bytes.ts';
import { INT32_MAX } from '../../../protocol/numbers.ts';
import { ReplyError } from '../../../protocol/reply.ts';
import type { Client } from '../../../server/client.ts';
import { int64Argument, rangedArgument } from '../../arguments.ts';
import { echoed, wrongArity } from '../../errors.ts';
import { deadlineOf, invalidExpireTime, isTimeUnit, type TimeUnit } from '../../keys/deadlines.ts';
import { CONDITIONS } from '../../keys/expiry.ts';
import { asHash } from '../reading.ts';
import { type Dialect, keywordOf, Request } from './dialect.ts';

const LATEST_DEADLINE_MS = 2 ** 46 - 1;

const refusal = (problem: string): ReplyError => new ReplyError(`ERR ${problem}`);

function readTime(client: Client, args: Bytes[], request: Request, timeAt: number, unit: TimeUnit): void {
  const time = int64Argument(args[timeAt]);
  if (time < 0) throw refusal('invalid expire time, must be >= 0');
  const atMs = deadlineOf(client, time, unit);
  if (atMs === undefined || atMs > LATEST_DEADLINE_MS) throw invalidExpireTime(args[0]);
  request.atMs = atMs;
  request.unit = unit;
  request.timeAt = timeAt;
}

/** Takes the items that follow FIELDS and its count, and returns the place of the last. */
function takeItems(args: Bytes[], request: Request, fieldsAt: number, itemCount: number): number {
  const end = fieldsAt + 2 + itemCount;
  if (end > args.length) throw refusal('wrong number of arguments');
  request.fieldsAt = fieldsAt;
  request.items = args.slice(fieldsAt + 2, end);
  return end - 1;
}

function readExpire(client: Client, args: Bytes[], unit: TimeUnit): Request {
  const request = new Request();
  const { options } = request;
  request.entry = asHash(client.db.write(args[1]));
  readTime(client, args, request, 2, unit);
  for (let at = 3; at < args.length; at++) {
    const word = keywordOf(args[at]);
    if (word === 'FIELDS') {
      if (request.fieldsAt > 0) throw refusal('FIELDS keyword specified multiple times');
      if (at + 2 >= args.length) throw refusal('FIELDS requires at least numfields and one field argument');
      const count = rangedArgument(
        args[at + 1],
        1,
        INT32_MAX,
        'Parameter `numFields` should be greater than 0',
      );
      at = takeItems(args, request, at, count);
    } else if (!Object.hasOwn(CONDITIONS, word)) {
      throw refusal(`unknown argument: ${echoed(args[at])}`);
    } else if (!options.includes(word)) {
      options.push(word);
    }
  }
  if (request.fieldsAt === 0) throw refusal('missing FIELDS argument');
  if (options.length > 1) throw refusal('Multiple condition flags specified');
  return request;
}

/** Options and the fields may come in any order. HSETEX's word for no new time is KEEPTTL, and HGETEX's PERSIST. */
function readOptions(client: Client, args: Bytes[], request: Request, timeless: 'KEEPTTL' | 'PERSIST'): void {
  const { options } = request;
  const isSetting = timeless === 'KEEPTTL';
  for (let at = 2; at < args.length; at++) {
    const word = keywordOf(args[at]);
    if (word === 'FIELDS') {
      if (request.fieldsAt > 0) throw refusal('FIELDS keyword specified multiple times');
      if (at + 1 >= args.length) throw wrongArity(args[0].toLowerCase());
      const count = rangedArgument(args[at + 1], 1, INT32_MAX, 'invalid number of fields');
      at = takeItems(args, request, at, isSetting ? 2 * count : count);
    } else if (isTimeUnit(word) || word === timeless) {
      if (request.unit || options.includes(timeless))
        throw refusal(`Only one of EX, PX, EXAT, PXAT or ${timeless} arguments can be specified`);
      if (word === timeless) options.push(word);
      else if (++at < args.length) readTime(client, args, request, at, word as TimeUnit);
      else throw refusal('missing expire time');
    } else if (isSetting && (word === 'FNX' || word === 'FXX')) {
      if (options.includes('FNX') || options.includes('FXX'))
        throw refusal('Only one of FXX or FNX arguments can be specified');
      options.push(word);
    } else {
      throw refusal(`unknown argument: ${echoed(args[at])}`);
    }
  }
  if (request.fieldsAt === 0) throw refusal('missing FIELDS argument');
}

export const REDIS_ARGUMENTS: Dialect['read'] = {
  expire: readExpire,
  getAndExpire(client, args) {
    const request = new Request();
    request.entry = asHash(client.db.write(args[1]));
    readOptions(client, args, request, 'PERSIST');
    return request;
  },
  setAndExpire(client, args) {
    const request = new Request();
    readOptions(client, args, request, 'KEEPTTL');
    request.entry = asHash(client.db.write(args[1]));
    return request;
  },
  fields({ db }, args, isWriting) {
    const request = new Request();
    request.entry = asHash(isWriting ? db.write(args[1]) : db.read(args[1]));
    if (keywordOf(args[2]) !== 'FIELDS')
      throw refusal('Mandatory argument FIELDS is missing or not at the right position');
    const count = rangedArgument(args[3], 1, Infinity, 'Number of fields must be a positive integer');
    if (count !== args.length - 4)
      throw refusal('The `numfields` parameter must match the number of arguments');
    takeItems(args, request, 2, count);
    return request;
  },
};
