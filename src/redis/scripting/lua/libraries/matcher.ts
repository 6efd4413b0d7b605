import type { Bytes } from '../../../../sim/bytes.ts';
import { StringField } from '../layout.ts';
import { LuaCost } from '../meter.ts';
import type { Stack } from '../stack.ts';
import type { Pattern, Step } from './pattern-syntax.ts';

export const NO_MATCH = -1;
const POSITION = -1;
const DEEPEST = 1000;
const STEPS_PER_CHARGE = 4096;

/**
 * Matches a pattern against a Lua string where it lies. Lua's own matcher can backtrack for hours
 * without running an instruction; this one counts its work. Positions are addresses in the heap.
 */
export class Matcher {
  readonly first: number;
  readonly end: number;
  /** Two numbers each: where it starts, and where it ends or POSITION. */
  private readonly captures: number[] = [];
  private stepCount = 0;

  constructor(
    private readonly lua: Stack,
    subjectIndex: number,
    private readonly pattern: Pattern,
  ) {
    this.first = lua.pointer(subjectIndex) + StringField.bytes;
    this.end = this.first + lua.stringLength(subjectIndex);
  }

  /** Where a match that starts just there ends, or NO_MATCH. */
  matchAt(at: number): number {
    return this.matchFrom(at, 0, 0);
  }

  /** Charges for the steps so far. */
  settle(): void {
    this.lua.spend(this.stepCount * LuaCost.matchStep);
    this.stepCount = 0;
  }

  /** Pushes each capture, or else the whole match if its bounds are given. Returns how many. */
  pushCaptures(start?: number, end?: number): number {
    const count = this.pattern.captureCount || Number(start !== undefined);
    if (count > 10) this.lua.hasRoomFor(count);
    for (let index = 0; index < count; index++) this.pushCapture(index, start ?? 0, end ?? 0);
    return count;
  }

  pushCapture(index: number, matchStart: number, matchEnd: number): void {
    const { lua, captures, pattern } = this;
    if (index > 0 && index >= pattern.captureCount) lua.fail('invalid capture index');
    if (pattern.unclosedCaptures.includes(index)) lua.fail('unfinished capture');
    const isWhole = pattern.captureCount === 0;
    const start = isWhole ? matchStart : captures[index * 2];
    const end = isWhole ? matchEnd : captures[index * 2 + 1];
    if (end === POSITION) lua.pushNumber(start - this.first + 1);
    else lua.wasm.c.lua_pushlstring(lua.thread, start, end - start);
  }

  textBetween(start: number, end: number): Bytes {
    return start === end ? '' : this.lua.wasm.read(start, end - start);
  }

  private matchFrom(start: number, firstStep: number, depth: number): number {
    const { steps } = this.pattern;
    const { bytes } = this.lua.wasm;
    if (depth > DEEPEST) this.lua.fail('pattern too complex');
    if (this.stepCount > STEPS_PER_CHARGE) this.settle();
    let at = start;
    for (let index = firstStep; index < steps.length && at !== NO_MATCH; index++) {
      const step = steps[index];
      this.stepCount++;
      if (step.kind !== 'byte') at = this.pass(step, at);
      else if (step.text !== '') return this.matchRepeated(at, index, depth + 1);
      else at = at < this.end && step.set[bytes[at]] ? at + 1 : NO_MATCH;
    }
    return at;
  }

  private matchRepeated(start: number, index: number, depth: number): number {
    const { set, text: quantifier } = this.pattern.steps[index];
    const { bytes } = this.lua.wasm;
    let at = start;
    if (quantifier === '-') {
      for (; ; at++) {
        const end = this.matchFrom(at, index + 1, depth);
        if (end !== NO_MATCH || at === this.end || !set[bytes[at]]) return end;
      }
    }
    const furthest = quantifier === '?' ? Math.min(start + 1, this.end) : this.end;
    while (at < furthest && set[bytes[at]]) at++;
    this.stepCount += (at - start) >> 1;
    for (const nearest = quantifier === '+' ? start + 1 : start; at >= nearest; at--) {
      const end = this.matchFrom(at, index + 1, depth);
      if (end !== NO_MATCH) return end;
    }
    return NO_MATCH;
  }

  /** A step that has only one way to match. */
  private pass({ kind, set, text, capture }: Step, at: number): number {
    const { captures } = this;
    const { bytes } = this.lua.wasm;
    switch (kind) {
      case 'open':
      case 'position':
        captures[capture * 2] = at;
        captures[capture * 2 + 1] = POSITION;
        return at;
      case 'close':
        captures[capture * 2 + 1] = at;
        return at;
      case 'again':
        return this.passCopy(captures[capture * 2], captures[capture * 2 + 1], at);
      case 'balanced':
        return this.passBalanced(text.charCodeAt(0), text.charCodeAt(1), at);
      case 'frontier':
        return !set[at === this.first ? 0 : bytes[at - 1]] && set[bytes[at]] ? at : NO_MATCH;
      case 'end':
        return at === this.end ? at : NO_MATCH;
      default:
        return this.lua.fail(text);
    }
  }

  /** Past a copy of the bytes between two other addresses. */
  passCopy(start: number, end: number, at: number): number {
    const { bytes } = this.lua.wasm;
    if (end === POSITION || at + end - start > this.end) return NO_MATCH;
    let length = 0;
    while (start + length < end && bytes[start + length] === bytes[at + length]) length++;
    this.stepCount += 1 + length;
    if (this.stepCount > STEPS_PER_CHARGE) this.settle();
    return start + length === end ? at + length : NO_MATCH;
  }

  private passBalanced(opening: number, closing: number, start: number): number {
    const { bytes } = this.lua.wasm;
    if (start === this.end || bytes[start] !== opening) return NO_MATCH;
    for (let at = start + 1, depth = 1; at < this.end; at++) {
      this.stepCount++;
      if (bytes[at] === closing && --depth === 0) return at + 1;
      if (bytes[at] === opening && opening !== closing) depth++;
    }
    return NO_MATCH;
  }
}
