import type { Bytes } from '../../../sim/bytes.ts';
import { isValidName, NAME_RULE, SCRIPT_FLAGS, type ScriptFlagName } from '../shebang.ts';
import { Type } from './layout.ts';
import { refuse } from './redis-api.ts';
import type { Stack } from './stack.ts';

/** A function that a library has registered. */
export interface Registration {
  name: Bytes;
  description: Bytes | null;
  flags: Set<ScriptFlagName>;
  /** Its place in the state's registry. */
  reference: number;
}

type Description = Omit<Registration, 'reference'>;

const GIVEN = 'argument given to redis.register_function';

function flagsAtTop(lua: Stack): Set<ScriptFlagName> {
  if (lua.type(-1) !== Type.table) {
    refuse(lua, 'flags argument to redis.register_function must be a table representing function flags');
  }
  const flags = new Set<ScriptFlagName>();
  for (let position = 1; lua.getItem(-1, position) !== Type.nil; position++) {
    const name = lua.text(-1)?.toLowerCase();
    flags.add(SCRIPT_FLAGS.find((flag) => flag === name) ?? refuse(lua, 'unknown flag given'));
    lua.pop();
  }
  return flags;
}

/** Leaves the callback at index 2, where the other form has it. */
function readNamedArguments(lua: Stack): Description {
  if (lua.type(1) !== Type.table) {
    refuse(
      lua,
      'calling redis.register_function with a single argument is only applicable to Lua table ' +
        '(representing named arguments).',
    );
  }
  const given: Partial<Description> = {};
  lua.resize(2);
  lua.pushCopy(1);
  lua.forEachPair(() => {
    const key =
      lua.text(-2)?.toLowerCase() ??
      refuse(lua, 'named argument key given to redis.register_function is not a string');
    if (key === 'function_name' || key === 'description') {
      given[key === 'description' ? key : 'name'] =
        lua.text(-1) ?? refuse(lua, `${key} ${GIVEN} must be a string`);
    } else if (key === 'callback') {
      if (lua.type(-1) !== Type.function) refuse(lua, `callback ${GIVEN} must be a function`);
      lua.replace(2);
    } else if (key === 'flags') {
      given.flags = flagsAtTop(lua);
    } else {
      refuse(lua, `unknown ${GIVEN}`);
    }
  });
  const { name, description = null, flags = new Set() } = given;
  if (name === undefined) refuse(lua, 'redis.register_function must get a function name argument');
  if (lua.isAbsent(2)) refuse(lua, 'redis.register_function must get a callback argument');
  return { name, description, flags };
}

function readPositionalArguments(lua: Stack): Description {
  const name = lua.text(1) ?? refuse(lua, 'first argument to redis.register_function must be a string');
  if (lua.type(2) !== Type.function)
    refuse(lua, 'second argument to redis.register_function must be a function');
  return { name, description: null, flags: new Set() };
}

export function registerFunction(lua: Stack): number {
  const { registrations } = lua.state.host;
  if (!registrations) refuse(lua, 'redis.register_function can only be called on FUNCTION LOAD command');
  if (lua.size < 1 || lua.size > 2) refuse(lua, 'wrong number of arguments to redis.register_function');
  const description = lua.size === 1 ? readNamedArguments(lua) : readPositionalArguments(lua);
  if (!isValidName(description.name)) refuse(lua, NAME_RULE);
  lua.spend(registrations.length);
  if (registrations.some(({ name }) => name === description.name))
    refuse(lua, 'Function already exists in the library');
  lua.pushCopy(2);
  registrations.push({ ...description, reference: lua.state.keep(lua) });
  return 0;
}
