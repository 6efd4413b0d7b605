import type { Bytes } from '../../../../sim/bytes.ts';
import { ReplyError } from '../../../protocol/reply.ts';
import type { Client } from '../../../server/client.ts';
import { int64Argument, integerArgument } from '../../arguments.ts';
import { SYNTAX_ERROR } from '../../errors.ts';
import { deadlineOf, invalidExpireTime, isTimeUnit, TIME_UNITS } from '../../keys/deadlines.ts';
import { readConditions } from '../../keys/expiry.ts';
import { asHash } from '../reading.ts';
import { type Dialect, keywordOf, Request } from './dialect.ts';

const WRONG_COUNT = new ReplyError(
  'ERR numfields should be greater than 0 and match the provided number of fields',
);

/** A command takes one option from each of its groups, though as often as it likes. */
const GET_OPTIONS = [[...TIME_UNITS, 'PERSIST']];
const SET_OPTIONS = [
  [...TIME_UNITS, 'KEEPTTL'],
  ['NX', 'XX'],
  ['FNX', 'FXX'],
];

/** The options end at the first FIELDS that has something after it. HGETEX and HSETEX look from the key on. */
function findFields(args: Bytes[], from: number): Request {
  const request = new Request();
  let at = from;
  while (at < args.length - 1 && keywordOf(args[at]) !== 'FIELDS') at++;
  if (at >= args.length - 1) throw WRONG_COUNT;
  request.fieldsAt = at;
  return request;
}

function takeItems(args: Bytes[], request: Request, itemsPerField: number, ifWrong = WRONG_COUNT): void {
  const count = integerArgument(args[request.fieldsAt + 1]);
  request.items = args.slice(request.fieldsAt + 2);
  if (count <= 0 || count * itemsPerField !== request.items.length) throw ifWrong;
}

function readTime(client: Client, args: Bytes[], request: Request): void {
  if (!request.unit) return;
  const time = int64Argument(args[request.timeAt]);
  request.atMs = time < 0 ? undefined : deadlineOf(client, time, request.unit);
  if (request.atMs === undefined) throw invalidExpireTime(args[0]);
}

function readOptions(args: Bytes[], request: Request, groups: readonly string[][]): void {
  const { options, fieldsAt } = request;
  for (let at = 2; at < fieldsAt; at++) {
    const word = args[at].toUpperCase();
    const group = groups.find((each) => each.includes(word));
    if (!group || options.some((other) => other !== word && group.includes(other))) throw SYNTAX_ERROR;
    options.push(word);
    if (!isTimeUnit(word)) continue;
    if (++at === fieldsAt) throw SYNTAX_ERROR;
    request.unit = word;
    request.timeAt = at;
  }
}

export const VALKEY_ARGUMENTS: Dialect['read'] = {
  expire(client, args, unit) {
    const request = findFields(args, 3);
    if (request.fieldsAt > 3) request.options.push(...readConditions(args.slice(3, request.fieldsAt)));
    takeItems(args, request, 1);
    request.unit = unit;
    request.timeAt = 2;
    readTime(client, args, request);
    request.entry = asHash(client.db.write(args[1]));
    return request;
  },
  getAndExpire(client, args) {
    const request = findFields(args, 1);
    readOptions(args, request, GET_OPTIONS);
    takeItems(args, request, 1);
    request.entry = asHash(client.db.read(args[1]));
    readTime(client, args, request);
    return request;
  },
  setAndExpire(client, args) {
    const request = findFields(args, 1);
    readOptions(args, request, SET_OPTIONS);
    takeItems(args, request, 2);
    request.entry = asHash(client.db.write(args[1]));
    // NX and XX are judged before the time is read, and FNX and FXX after.
    if (!request.options.includes(request.entry ? 'NX' : 'XX')) readTime(client, args, request);
    return request;
  },
  // The word FIELDS itself goes unchecked here.
  fields({ db }, args, isWriting) {
    const request = new Request();
    request.fieldsAt = 2;
    takeItems(args, request, 1, isWriting ? WRONG_COUNT : SYNTAX_ERROR);
    request.entry = asHash(isWriting ? db.write(args[1]) : db.read(args[1]));
    return request;
  },
};
