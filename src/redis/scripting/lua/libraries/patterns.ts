import type { Bytes } from '../../../../sim/bytes.ts';
import { upToZero } from '../../../protocol/c-string.ts';
import { badArgument, checkString, integerArgument, stringArgument } from '../arguments.ts';
import { StringField, Type, TYPE_NAMES } from '../layout.ts';
import { LuaCost } from '../meter.ts';
import type { Fields, Stack } from '../stack.ts';
import { Matcher, NO_MATCH } from './matcher.ts';
import { parsePattern } from './pattern-syntax.ts';

const SPECIAL = /[\^$*+?.([%-]/;
const MOST_REMEMBERED = 256;
const LONGEST_REMEMBERED = 256;

/** For the subject at index 1. */
function matcherFor(lua: Stack, source: Bytes): Matcher {
  const { patterns } = lua.state.machine;
  lua.spend(source.length * (source.length > LONGEST_REMEMBERED ? LuaCost.value : LuaCost.byte));
  let pattern = patterns.get(source);
  if (!pattern) {
    pattern = parsePattern(upToZero(source));
    if (patterns.size === MOST_REMEMBERED) patterns.clear();
    if (source.length <= LONGEST_REMEMBERED) patterns.set(source, pattern);
  }
  return new Matcher(lua, 1, pattern);
}

function search(lua: Stack, wantsBounds: boolean): number {
  checkString(lua, 1);
  const source = stringArgument(lua, 2);
  const isPlain = wantsBounds && (lua.isTruthy(4) || !SPECIAL.test(upToZero(source)));
  const isAnchored = !isPlain && source.startsWith('^');
  const matcher = matcherFor(lua, isPlain ? '' : source.slice(Number(isAnchored)));
  const { first, end } = matcher;
  const position = integerArgument(lua, 3, 1);
  const from = Math.min(end, Math.max(first, position < 0 ? end + position : first + position - 1));
  const needle = lua.pointer(2) + StringField.bytes;
  for (let at = from; at <= (isAnchored ? from : end); at++) {
    const matchEnd = isPlain ? matcher.passCopy(needle, needle + source.length, at) : matcher.matchAt(at);
    if (matchEnd === NO_MATCH) continue;
    matcher.settle();
    if (!wantsBounds) return matcher.pushCaptures(at, matchEnd);
    lua.pushNumber(at - first + 1);
    lua.pushNumber(matchEnd - first);
    return 2 + matcher.pushCaptures();
  }
  matcher.settle();
  lua.pushNil();
  return 1;
}

/** Its upvalues are the subject, the pattern and the offset to go on from. */
function nextMatch(lua: Stack): number {
  lua.resize(0);
  lua.pushFrom(lua.addressOfUpvalue(1));
  lua.pushFrom(lua.addressOfUpvalue(2));
  const matcher = matcherFor(lua, lua.string(2));
  const offsetCell = lua.addressOfUpvalue(3) >> 3;
  for (let at = matcher.first + lua.wasm.doubles[offsetCell]; at <= matcher.end; at++) {
    const matchEnd = matcher.matchAt(at);
    if (matchEnd === NO_MATCH) continue;
    matcher.settle();
    lua.wasm.doubles[offsetCell] = Math.max(matchEnd, at + 1) - matcher.first;
    return matcher.pushCaptures(at, matchEnd);
  }
  matcher.settle();
  return 0;
}

function gmatch(lua: Stack): number {
  checkString(lua, 1);
  checkString(lua, 2);
  lua.resize(2);
  lua.pushNumber(0);
  lua.pushFunction(nextMatch, 3);
  return 1;
}

function popText(lua: Stack): Bytes {
  const text = lua.text(-1) ?? lua.fail(`invalid replacement value (a ${TYPE_NAMES[lua.type(-1)]})`);
  lua.pop();
  return text;
}

function expand(lua: Stack, template: Bytes, matcher: Matcher, start: number, end: number): Bytes {
  if (!template.includes('%')) return template;
  let builtBytes = 0;
  return template.replace(/%([^]?)/g, (_, character: string) => {
    if (character < '0' || character > '9') return character || '\0';
    if (character !== '0') matcher.pushCapture(Number(character) - 1, start, end);
    const text = character === '0' ? matcher.textBetween(start, end) : popText(lua);
    lua.reserve((builtBytes += text.length));
    return text;
  });
}

/** What the table or function at index 3 gives for the match. */
function lookUp(lua: Stack, matcher: Matcher, start: number, end: number): Bytes {
  if (lua.type(3) === Type.table) {
    matcher.pushCapture(0, start, end);
    lua.wasm.c.lua_gettable(lua.thread, 3);
  } else {
    lua.pushCopy(3);
    lua.wasm.c.lua_call(lua.thread, matcher.pushCaptures(start, end), 1);
  }
  if (lua.isTruthy(-1)) return popText(lua);
  lua.pop();
  return matcher.textBetween(start, end);
}

function gsub(lua: Stack): number {
  checkString(lua, 1);
  const source = stringArgument(lua, 2);
  const isAnchored = source.startsWith('^');
  const limit = integerArgument(lua, 4, lua.stringLength(1) + 1);
  const template = lua.text(3);
  if (template === undefined && lua.type(3) !== Type.table && lua.type(3) !== Type.function) {
    badArgument(lua, 3, 'string/function/table expected');
  }
  const matcher = matcherFor(lua, source.slice(Number(isAnchored)));
  let result = '';
  let copiedTo = matcher.first;
  let count = 0;
  for (let at = matcher.first; count < limit && at <= (isAnchored ? matcher.first : matcher.end);) {
    const end = matcher.matchAt(at);
    if (end !== NO_MATCH) {
      const replacement =
        template === undefined ? lookUp(lua, matcher, at, end) : expand(lua, template, matcher, at, end);
      lua.reserve(result.length + at - copiedTo + replacement.length);
      lua.spend(LuaCost.value);
      result += matcher.textBetween(copiedTo, at) + replacement;
      copiedTo = end;
      count++;
    }
    at = Math.max(end, at + 1);
  }
  matcher.settle();
  if (count === 0) lua.pushCopy(1);
  else lua.pushString(result + matcher.textBetween(copiedTo, matcher.end));
  lua.pushNumber(count);
  return 2;
}

export const PATTERN_FUNCTIONS: Fields = {
  find: (lua) => search(lua, true),
  match: (lua) => search(lua, false),
  gmatch,
  gfind: gmatch,
  gsub,
};
