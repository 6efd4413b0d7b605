import type { Bytes } from '../../../sim/bytes.ts';
import { upToZero } from '../../protocol/c-string.ts';
import { formatDouble } from '../../protocol/doubles.ts';
import type { Protocol } from '../../protocol/encode.ts';
import { isArray, type Reply } from '../../protocol/reply.ts';
import { ReplyParser } from '../../protocol/reply-parser.ts';
import type { Stack } from './stack.ts';

/** Marks an error table whose error INFO has counted already. */
export const COUNTED_FIELD = 'ignore_error_stats_update';
const ROOM_PER_LEVEL = 8;

/** Pushes a command's reply as a script sees it, having asked in that version of the protocol. */
export function pushReply(lua: Stack, reply: Reply, protocol: Protocol): void {
  if (typeof reply === 'string') return lua.pushString(reply);
  if (typeof reply === 'number' || typeof reply === 'bigint') return lua.pushNumber(Number(reply));
  const isResp3 = protocol === 3;
  if (reply === null) return isResp3 ? lua.pushNil() : lua.pushBoolean(false);
  if (typeof reply === 'boolean') return isResp3 ? lua.pushBoolean(reply) : lua.pushNumber(Number(reply));
  if (isArray(reply)) return pushArray(lua, reply, protocol);
  switch (reply.kind) {
    case 'status':
      return pushRecord(lua, { ok: reply.text });
    case 'error':
      pushError(lua, reply.message.replace(/[\r\n]/g, ' '));
      lua.pushBoolean(true);
      return lua.setField(-2, COUNTED_FIELD);
    case 'nullArray':
      return pushReply(lua, null, protocol);
    case 'attributed':
      return pushReply(lua, reply.reply, protocol);
    case 'encoded':
      return pushReply(lua, decode(reply.bytes), protocol);
    case 'double':
      return isResp3 ? pushRecord(lua, { double: reply.value }) : lua.pushString(formatDouble(reply.value));
    case 'bigNumber':
      return isResp3 ? pushRecord(lua, { big_number: reply.digits }) : lua.pushString(reply.digits);
    case 'verbatim':
      if (!isResp3) return lua.pushString(reply.text);
      return pushWrapped(lua, 'verbatim_string', () =>
        lua.define({ string: reply.text, format: reply.format }),
      );
  }
  const { items, kind } = reply;
  if (!isResp3 || kind === 'push') return pushArray(lua, items, protocol);
  if (kind === 'pairs') {
    return pushArray(
      lua,
      Array.from({ length: items.length / 2 }, (_, index) => items.slice(index * 2, index * 2 + 2)),
      protocol,
    );
  }
  pushWrapped(lua, kind, () => {
    for (let index = 0; index < items.length;) {
      pushReply(lua, items[index++], protocol);
      pushReply(lua, kind === 'map' ? items[index++] : true, protocol);
      lua.setPair(-3);
    }
  });
}

export function pushArray(lua: Stack, items: readonly Reply[], protocol: Protocol): void {
  lua.hasRoomFor(ROOM_PER_LEVEL);
  // With holes, `#` depends on how a table grew, so only one that can have none is made to size.
  lua.pushTable(protocol === 2 ? items.length : 0);
  for (let index = 0; index < items.length; index++) {
    pushReply(lua, items[index], protocol);
    lua.setItem(-2, index + 1);
  }
}

/** `{err = message}`. A message of one word gets the code ERR. */
export function pushError(lua: Stack, message: Bytes): void {
  const text = upToZero(message);
  const codeLength = text.indexOf(' ');
  const code = codeLength < 0 ? 'ERR' : text.slice(0, codeLength);
  pushRecord(lua, { err: `${code} ${text.slice(codeLength + 1).replace(/^[\r\n]+|[\r\n]+$/g, '')}` });
}

export function pushRecord(lua: Stack, fields: Record<string, Bytes | number>): void {
  lua.pushTable();
  lua.define(fields);
}

/** A table whose one field is another table, which `fill` finds at the top. */
function pushWrapped(lua: Stack, field: string, fill: () => void): void {
  lua.hasRoomFor(ROOM_PER_LEVEL);
  lua.pushTable();
  lua.pushTable();
  fill();
  lua.setField(-2, field);
}

function decode(bytes: Bytes): Reply {
  const parser = new ReplyParser();
  parser.feed(bytes);
  return parser.next() ?? null;
}
