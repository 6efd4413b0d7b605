import type { Bytes } from '../../../sim/bytes.ts';
import { upToZero } from '../../protocol/c-string.ts';
import { ReplyError } from '../../protocol/reply.ts';
import { errorIn } from './from-lua.ts';
import { DebugField, Type, TYPE_NAMES } from './layout.ts';
import type { Stack } from './stack.ts';

/** Such as ` script: NAME, on @user_script:1.`, for where a failed or paused thread stopped. */
export function placeOf(lua: Stack, scriptName: string): Bytes {
  const { wasm, thread } = lua;
  const { c } = wasm;
  const record = c.malloc(DebugField.size);
  const describe = (level: number): boolean =>
    c.lua_getstack(thread, level, record) !== 0 && c.lua_getinfo(thread, wasm.constant('Sl'), record) !== 0;
  const textOf = (field: number): Bytes => wasm.readTerminated(wasm.wordAt(record + field));
  const isKnown = describe(0) && (textOf(DebugField.what) !== 'C' || describe(1));
  const place = isKnown ? `${textOf(DebugField.source)}:${wasm.wordAt(record + DebugField.line)}` : undefined;
  c.free(record);
  return place === undefined ? '' : ` script: ${scriptName}, on ${place}.`;
}

/** The value that a thread failed with, as an error reply. */
export function failureOf(lua: Stack, suffix = ''): ReplyError {
  lua.hasRoomFor(4);
  const type = lua.type(-1);
  if (type === Type.table) return errorIn(lua, suffix);
  const shown = type === Type.boolean ? String(lua.isTruthy(-1)) : TYPE_NAMES[type];
  return new ReplyError(`ERR ${upToZero(lua.text(-1) ?? shown)}${suffix}`);
}
