import { Type } from './layout.ts';
import type { Stack, Wrapper } from './stack.ts';

const REFUSAL = 'Attempt to modify a readonly table';

/**
 * Replaces the table at the top by an empty one that reads through to it and refuses writes.
 * Redis has a flag for this in its own build of Lua. With `missing`, that is its `__index`.
 */
export function makeReadOnly(lua: Stack, missing?: (lua: Stack) => number): void {
  const { c } = lua.wasm;
  lua.pushTable();
  lua.pushTable();
  lua.define({ __newindex: refuseAssignment });
  lua.pushCopy(-3);
  lua.setField(-2, '__index');
  if (missing) {
    lua.pushTable();
    lua.define({ __index: missing });
    lua.pushCopy(-1);
    c.lua_setmetatable(lua.thread, -5);
    makeReadOnly(lua);
  } else {
    lua.pushBoolean(false);
  }
  lua.setField(-2, '__metatable');
  c.lua_setmetatable(lua.thread, -2);
  lua.state.readOnlyTables.set(lua.pointer(-1), lua.pointer(-2));
  lua.replace(-2);
}

function refuseAssignment(lua: Stack): never {
  lua.fail(REFUSAL);
}

/** The table that holds the first argument's fields, if that is read-only. */
function hiddenTable(lua: Stack): number | undefined {
  return lua.type(1) === Type.table ? lua.state.readOnlyTables.get(lua.pointer(1)) : undefined;
}

export const refusingReadOnly: Wrapper = (lua, original) => {
  if (hiddenTable(lua) === undefined) return original(lua.thread);
  lua.pushName(REFUSAL);
  return lua.raise();
};

const readingThrough: Wrapper = (lua, original) => {
  const hidden = hiddenTable(lua);
  if (hidden !== undefined) {
    lua.pushPointer(Type.table, hidden);
    lua.replace(1);
  }
  return original(lua.thread);
};

function nextOfReadOnly(lua: Stack): number {
  lua.resize(2);
  lua.pushPointer(Type.table, hiddenTable(lua) ?? lua.fail('read-only table expected'));
  lua.replace(1);
  return lua.wasm.c.lua_next(lua.thread, 1) === 0 ? 0 : 2;
}

/** The base functions that would see past the stand-in. */
export const RAW_ACCESS_WRAPPERS: Record<string, Wrapper> = {
  rawset: refusingReadOnly,
  setmetatable: refusingReadOnly,
  rawget: readingThrough,
  next: readingThrough,
  pairs(lua, original) {
    if (hiddenTable(lua) === undefined) return original(lua.thread);
    lua.pushFunction(nextOfReadOnly);
    lua.pushCopy(1);
    return 2;
  },
};
