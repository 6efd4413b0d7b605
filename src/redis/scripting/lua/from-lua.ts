import type { Bytes } from '../../../sim/bytes.ts';
import { upToZero } from '../../protocol/c-string.ts';
import type { Protocol } from '../../protocol/encode.ts';
import {
  BigNumber,
  CountedError,
  Double,
  MapReply,
  type Reply,
  ReplyError,
  SetReply,
  Status,
  Verbatim,
} from '../../protocol/reply.ts';
import { truncated } from './arguments.ts';
import { Type } from './layout.ts';
import { LuaCost } from './meter.ts';
import type { Stack } from './stack.ts';
import { COUNTED_FIELD } from './to-lua.ts';

const DEEPEST = 1000;
const LINE_BREAKS = /[\r\n]/g;
const TOO_DEEP = new ReplyError('ERR reached lua stack limit');
const TOO_LARGE = new ReplyError('ERR The reply of the script is too large for Redscope');

/** The error table at the top, as an error reply. */
export function errorIn(lua: Stack, suffix = ''): ReplyError {
  lua.getField(-1, 'err');
  const message = upToZero(lua.text(-1) ?? 'ERR unknown error') + suffix;
  const isCounted = lua.getField(-2, COUNTED_FIELD) === Type.boolean && lua.isTruthy(-1);
  lua.pop(2);
  return new (isCounted ? CountedError : ReplyError)(message.replace(/[\r\n]+$/, ''));
}

/** The reply for the value at the top. `protocol` is the one that the script chose, not its caller's. */
export function replyFrom(lua: Stack, protocol: Protocol): Reply {
  const reply = convert(lua, protocol, 0);
  // Tables that share their parts can stand for more than any memory holds.
  return lua.state.meter.isOverrun ? TOO_LARGE : reply;
}

function convert(lua: Stack, protocol: Protocol, depth: number): Reply {
  const { meter } = lua.state;
  if (meter.isOverrun) return null;
  meter.add(LuaCost.value);
  switch (lua.type(-1)) {
    case Type.string:
      meter.add(lua.stringLength(-1) * LuaCost.byte);
      return lua.string(-1);
    case Type.number: {
      const integer = truncated(lua.number(-1));
      return Number.isSafeInteger(integer) ? integer : BigInt(integer);
    }
    case Type.boolean:
      return protocol === 3 ? lua.isTruthy(-1) : lua.isTruthy(-1) ? 1 : null;
    case Type.table:
      if (depth === DEEPEST || !lua.hasRoomFor(8)) return TOO_DEEP;
      meter.add(5 * LuaCost.value);
      return typedScalar(lua) ?? convertTable(lua, protocol, depth + 1);
    default:
      return null;
  }
}

function stringField(lua: Stack, name: string): Bytes | undefined {
  const text = lua.getField(-1, name) === Type.string ? lua.string(-1) : undefined;
  lua.state.meter.add((text?.length ?? 0) * LuaCost.byte);
  lua.pop();
  return text;
}

/** What `read` makes of the field, if it has that type. It finds the field at the top. */
function fromField<T>(lua: Stack, name: string, type: number, read: () => T): T | undefined {
  const result = lua.getField(-1, name) === type ? read() : undefined;
  lua.pop();
  return result;
}

function typedScalar(lua: Stack): Reply | undefined {
  if (stringField(lua, 'err') !== undefined) return errorIn(lua);
  const status = stringField(lua, 'ok');
  if (status !== undefined) return new Status(upToZero(status).replace(LINE_BREAKS, ' '));
  const double = fromField(lua, 'double', Type.number, () => new Double(lua.number(-1)));
  if (double) return double;
  const digits = stringField(lua, 'big_number');
  if (digits !== undefined) return new BigNumber(digits.replace(LINE_BREAKS, ' '));
  return fromField(lua, 'verbatim_string', Type.table, () => {
    const format = stringField(lua, 'format');
    const text = stringField(lua, 'string');
    if (format === undefined || text === undefined) return undefined;
    return new Verbatim(text, upToZero(format).padEnd(3).slice(0, 3));
  });
}

function convertTable(lua: Stack, protocol: Protocol, depth: number): Reply {
  const items: Reply[] = [];
  const addTop = (): boolean => {
    items.push(convert(lua, protocol, depth));
    lua.pop();
    return !lua.state.meter.isOverrun;
  };
  const addPairs = (withValues: boolean): Reply[] => {
    lua.forEachPair(() => {
      lua.pushCopy(-2);
      return addTop() && (!withValues || addTop());
    });
    return items;
  };
  const collection =
    fromField(lua, 'map', Type.table, () => new MapReply(addPairs(true))) ??
    fromField(lua, 'set', Type.table, () => new SetReply(addPairs(false)));
  if (collection) return collection;
  while (lua.getItem(-1, items.length + 1) !== Type.nil) if (!addTop()) return items;
  lua.pop();
  return items;
}
