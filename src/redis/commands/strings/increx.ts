import type { Bytes } from '../../../sim/bytes.ts';
import { Double, type Reply, ReplyError } from '../../protocol/reply.ts';
import type { Client } from '../../server/client.ts';
import { NEVER } from '../../store/value.ts';
import type { CommandSpec } from '../command.ts';
import { SYNTAX_ERROR } from '../errors.ts';
import { key } from '../key-specs.ts';
import { deleteAsExpired, expireAt, hasPassed, isTimeUnit, persist, TIME_SYNTAX } from '../keys/deadlines.ts';
import { asString } from './access.ts';
import { checkIncrement, floatStep, integerStep, type Terms } from './bounded-steps.ts';
import { floatValue, save } from './counters.ts';
import { deadlineIn, type SetOptions } from './set-options.ts';

const ENX_ALONE = new ReplyError('ERR ENX flag requires an expiration');

interface Request extends Terms, Pick<SetOptions, 'expiry' | 'time'> {
  by: 'BYINT' | 'BYFLOAT' | undefined;
  /** ENX: a key that has an expiry time keeps it. */
  keepsExpiry: boolean;
}

/** No option may be given twice. */
function readRequest(args: readonly Bytes[]): Request {
  const request: Request = {
    by: undefined,
    increment: '1',
    lowest: undefined,
    highest: undefined,
    saturates: false,
    expiry: undefined,
    time: undefined,
    keepsExpiry: false,
  };
  for (let index = 2; index < args.length; index++) {
    const word = args[index].toUpperCase();
    if (word === 'SATURATE' && !request.saturates) request.saturates = true;
    else if (word === 'ENX' && !request.keepsExpiry && request.expiry !== 'PERSIST')
      request.keepsExpiry = true;
    else if (word === 'PERSIST' && !request.expiry && !request.keepsExpiry) request.expiry = word;
    else if (++index === args.length) throw SYNTAX_ERROR;
    else if (word === 'LBOUND' && request.lowest === undefined) request.lowest = args[index];
    else if (word === 'UBOUND' && request.highest === undefined) request.highest = args[index];
    else if ((word === 'BYINT' || word === 'BYFLOAT') && !request.by) {
      checkIncrement(args[index], word === 'BYFLOAT');
      request.by = word;
      request.increment = args[index];
    } else if (isTimeUnit(word) && !request.expiry) [request.expiry, request.time] = [word, args[index]];
    else throw SYNTAX_ERROR;
  }
  return request;
}

function increx(client: Client, args: Bytes[]): Reply {
  const { db } = client;
  const name = args[1];
  const request = readRequest(args);
  const isFloat = request.by === 'BYFLOAT';
  const step = isFloat ? floatStep(request) : integerStep(request);
  if (request.keepsExpiry && !request.expiry) throw ENX_ALONE;
  const wantedMs = deadlineIn(client, request, args[0]);
  const found = asString(db.write(name));
  const { value, applied, isRefused } = step(found);
  const reply = [value, applied].map((number) =>
    typeof number === 'string' && client.protocol === 3 ? new Double(Number(number), number) : number,
  );
  if (isRefused) return reply;

  const atMs = request.keepsExpiry && found && found.expiresAtMs !== NEVER ? undefined : wantedMs;
  if (atMs !== undefined && hasPassed(client, atMs)) {
    if (found) deleteAsExpired(client, found);
    return reply;
  }
  const text = String(value);
  const entry = isFloat
    ? save(db, name, found, floatValue(text), 'incrbyfloat')
    : save(db, name, found, text, 'incrby');
  // Replicas get the result, as it depends on the clock and on how this machine rounds.
  if (atMs !== undefined) {
    expireAt(client, entry, atMs);
    client.replicateAs(['SET', name, text, 'PXAT', String(atMs)]);
  } else if (request.expiry === 'PERSIST') {
    persist(client, entry);
    client.replicateAs(['SET', name, text]);
  } else {
    client.replicateAs(['SET', name, text, 'KEEPTTL']);
  }
  return reply;
}

export const increxCommand: CommandSpec = {
  name: 'increx',
  arity: -2,
  flags: 'write denyoom fast',
  keys: [key(1, 'RW access update')],
  syntax: `key [BYFLOAT increment | BYINT increment] [SATURATE] [LBOUND lowest] [UBOUND highest] [${TIME_SYNTAX} | PERSIST] [ENX]`,
  summary: 'Adds to a number within bounds, and sets when it expires, as a rate limiter needs.',
  run: increx,
};
