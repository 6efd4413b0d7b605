import { INT32_MAX } from '../../../protocol/numbers.ts';
import { badArgument, integerArgument, stringArgument } from '../arguments.ts';
import { Type, UserdataField } from '../layout.ts';
import type { HostFunction, Stack } from '../stack.ts';
import { JsonDecoder } from './json-decoder.ts';
import { JsonEncoder } from './json-encoder.ts';

/** Whatever a script allows, nesting must not exhaust the JavaScript stack. */
const DEEPEST = 1500;
const SWITCH = ['off', 'on'];

/** Each is a whole number in a range, or the index of a word. */
const SETTINGS = {
  convertsSparse: { initial: 0, words: SWITCH },
  sparseRatio: { initial: 2, range: [0, INT32_MAX] },
  sparseSafe: { initial: 10, range: [0, INT32_MAX] },
  encodeDepth: { initial: 1000, range: [1, INT32_MAX] },
  decodeDepth: { initial: 1000, range: [1, INT32_MAX] },
  precision: { initial: 14, range: [1, 14] },
  keepsBuffer: { initial: 1, words: SWITCH },
  encodeInvalid: { initial: 0, words: [...SWITCH, 'null'] },
  decodeInvalid: { initial: 1, words: SWITCH },
  marksArrays: { initial: 0, words: SWITCH },
};

type Setting = keyof typeof SETTINGS;
const SETTING_NAMES = Object.keys(SETTINGS) as Setting[];

/** The settings of one copy of the module lie in a userdata that its functions share. */
function cellOf(lua: Stack, name: Setting): number {
  return (
    ((lua.wasm.wordAt(lua.addressOfUpvalue(1)) + UserdataField.bytes) >> 2) + SETTING_NAMES.indexOf(name)
  );
}

function setting(lua: Stack, name: Setting): number {
  return lua.wasm.words[cellOf(lua, name)];
}

function settingArgument(lua: Stack, index: number, name: Setting): number {
  const kind = SETTINGS[name];
  if ('range' in kind) {
    const value = integerArgument(lua, index) | 0;
    const [min, max] = kind.range;
    return value >= min && value <= max
      ? value
      : badArgument(lua, 1, `expected integer between ${min} and ${max}`);
  }
  if (lua.type(index) === Type.boolean) return Number(lua.isTruthy(index));
  const word = stringArgument(lua, index);
  return kind.words.includes(word)
    ? kind.words.indexOf(word)
    : badArgument(lua, index, `invalid option '${word}'`);
}

/** Changes the settings that it is given values for, and returns them all. */
function configuring(...names: Setting[]): HostFunction {
  return (lua) => {
    if (lua.size > names.length) badArgument(lua, names.length + 1, 'found too many arguments');
    lua.resize(names.length);
    for (const [index, name] of names.entries()) {
      const value = lua.isAbsent(index + 1) ? setting(lua, name) : settingArgument(lua, index + 1, name);
      const kind = SETTINGS[name];
      lua.wasm.words[cellOf(lua, name)] = value;
      if ('range' in kind) lua.pushNumber(value);
      else if (value < SWITCH.length) lua.pushBoolean(value === 1);
      else lua.pushName(kind.words[value]);
    }
    return names.length;
  };
}

function checkOneArgument(lua: Stack): void {
  if (lua.size !== 1) badArgument(lua, 1, 'expected 1 argument');
}

const FUNCTIONS: Record<string, HostFunction> = {
  encode(lua) {
    checkOneArgument(lua);
    const encoder = new JsonEncoder(lua, {
      convertsSparse: setting(lua, 'convertsSparse') === 1,
      sparseRatio: setting(lua, 'sparseRatio'),
      sparseSafe: setting(lua, 'sparseSafe'),
      deepest: Math.min(DEEPEST, setting(lua, 'encodeDepth')),
      heedsArrayMarks: hasArrayMarks(lua),
      precision: setting(lua, 'precision'),
      invalidNumbers: SETTINGS.encodeInvalid.words[setting(lua, 'encodeInvalid')],
    });
    lua.pushString(encoder.encode());
    return 1;
  },
  decode(lua) {
    checkOneArgument(lua);
    const deepest = Math.min(DEEPEST, setting(lua, 'decodeDepth'));
    new JsonDecoder(
      lua,
      stringArgument(lua, 1),
      deepest,
      setting(lua, 'decodeInvalid') === 1,
      setting(lua, 'marksArrays') === 1,
    ).decode();
    return 1;
  },
  encode_sparse_array: configuring('convertsSparse', 'sparseRatio', 'sparseSafe'),
  encode_max_depth: configuring('encodeDepth'),
  decode_max_depth: configuring('decodeDepth'),
  encode_number_precision: configuring('precision'),
  encode_keep_buffer: configuring('keepsBuffer'),
  encode_invalid_numbers: configuring('encodeInvalid'),
  decode_invalid_numbers: configuring('decodeInvalid'),
  new: pushCjson,
};

const MARKING_FUNCTIONS = { decode_array_with_array_mt: configuring('marksArrays') };

function hasArrayMarks(lua: Stack): boolean {
  return lua.state.host.server.profile.rules.lua.marksJsonArrays;
}

/** Pushes a copy of the module with settings of its own. */
export function pushCjson(lua: Stack): number {
  const { wasm } = lua;
  lua.pushTable();
  const address = wasm.c.lua_newuserdata(lua.thread, SETTING_NAMES.length * 4);
  wasm.words.set(
    SETTING_NAMES.map((name) => SETTINGS[name].initial),
    address >> 2,
  );
  for (const [name, hostFunction] of Object.entries({
    ...FUNCTIONS,
    ...(hasArrayMarks(lua) && MARKING_FUNCTIONS),
  })) {
    lua.pushCopy(-1);
    lua.pushFunction(hostFunction, 1);
    lua.setField(-3, name);
  }
  lua.pop();
  lua.pushPointer(Type.lightUserdata, 0);
  lua.setField(-2, 'null');
  lua.define({ _NAME: 'cjson', _VERSION: '2.1.0' });
  return 1;
}
