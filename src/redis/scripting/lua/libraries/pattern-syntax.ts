import type { Bytes } from '../../../../sim/bytes.ts';

/** For each byte, whether it belongs. */
export type ByteSet = Uint8Array;

/** One step of a Lua pattern. A mistake is a step too, since Lua reports it only on getting there. */
export interface Step {
  readonly kind:
    'byte' | 'open' | 'close' | 'position' | 'again' | 'balanced' | 'frontier' | 'end' | 'mistake';
  readonly set: ByteSet;
  /** The quantifier, the two balancing bytes, or the message. */
  readonly text: string;
  readonly capture: number;
}

export interface Pattern {
  readonly steps: readonly Step[];
  readonly captureCount: number;
  readonly unclosedCaptures: readonly number[];
}

const MOST_CAPTURES = 32;
const BRACKETS = String.raw`\[(?:\^|(?!\^))(?:%[^]|[^%])(?:%[^]|[^%\]])*\]`;
const TOKEN = new RegExp(
  String.raw`\(\)?|\)|%b[^]{0,2}|%f(?:${BRACKETS}|\[)?|%\d|\$$|(%[^]?|${BRACKETS}|[^])([?*+-]?)`,
  'g',
);
const MEMBER = /%([^])|([^])-([^])|[^]/g;
const MISSING_BRACKET = "malformed pattern (missing ']')";

function setOf(isMember: (character: string) => boolean): ByteSet {
  return Uint8Array.from({ length: 256 }, (_, byte) => Number(isMember(String.fromCharCode(byte))));
}

const CLASSES = new Map(
  Object.entries({
    a: /[a-zA-Z]/,
    c: /[\0-\x1f\x7f]/,
    d: /\d/,
    l: /[a-z]/,
    p: /[!-/:-@[-`{-~]/,
    s: /[ \t-\r]/,
    u: /[A-Z]/,
    w: /[a-zA-Z\d]/,
    x: /[a-fA-F\d]/,
    z: /\0/,
  }).flatMap(([letter, members]): [string, ByteSet][] => [
    [letter, setOf((character) => members.test(character))],
    [letter.toUpperCase(), setOf((character) => !members.test(character))],
  ]),
);
const ANY = setOf(() => true);
/** A window onto this holds any one byte alone. */
const SINGLE = Uint8Array.from({ length: 511 }, (_, index) => Number(index === 255));

function escaped(character: string): ByteSet {
  return CLASSES.get(character) ?? literal(character);
}

function literal(character: string): ByteSet {
  return SINGLE.subarray(255 - character.charCodeAt(0));
}

function bracketed(token: string): ByteSet {
  const isNegated = token[1] === '^';
  const set = new Uint8Array(256);
  for (const [whole, escape, first = whole, last = whole] of token
    .slice(isNegated ? 2 : 1, -1)
    .matchAll(MEMBER)) {
    if (escape === undefined) set.fill(1, first.charCodeAt(0), last.charCodeAt(0) + 1);
    else for (let byte = 0, members = escaped(escape); byte < 256; byte++) set[byte] |= members[byte];
  }
  return isNegated ? set.map((isMember) => 1 - isMember) : set;
}

function step(kind: Step['kind'], { set = ANY, text = '', capture = 0 }: Partial<Step> = {}): Step {
  return { kind, set, text, capture };
}

function mistake(text: string): Step {
  return step('mistake', { text });
}

function byteStep(token: string, text: string): Step {
  if (token === '%') return mistake("malformed pattern (ends with '%')");
  if (token === '[') return mistake(MISSING_BRACKET);
  if (token.length === 1) return step('byte', { set: token === '.' ? ANY : literal(token), text });
  return step('byte', { set: token[0] === '%' ? escaped(token[1]) : bracketed(token), text });
}

function escapeStep(token: string): Step {
  const rest = token.slice(2);
  if (token[1] === 'b')
    return rest.length < 2 ? mistake('unbalanced pattern') : step('balanced', { text: rest });
  if (rest === '') return mistake("missing '[' after '%f' in pattern");
  return rest === '[' ? mistake(MISSING_BRACKET) : step('frontier', { set: bracketed(rest) });
}

/** A leading `^` is the caller's to take off. */
export function parsePattern(source: Bytes): Pattern {
  const open: number[] = [];
  let captureCount = 0;

  function stepFor([token, byte, quantifier]: RegExpMatchArray): Step {
    if (byte !== undefined) return byteStep(byte, quantifier);
    if (token === '$') return step('end');
    if (token === ')')
      return open.length > 0 ? step('close', { capture: open.pop() }) : mistake('invalid pattern capture');
    if (token[0] === '(') {
      if (captureCount === MOST_CAPTURES) return mistake('too many captures');
      if (token === '(') open.push(captureCount);
      return step(token === '(' ? 'open' : 'position', { capture: captureCount++ });
    }
    const capture = Number(token[1]) - 1;
    if (Number.isNaN(capture)) return escapeStep(token);
    const isClosed = capture >= 0 && capture < captureCount && !open.includes(capture);
    return isClosed ? step('again', { capture }) : mistake('invalid capture index');
  }

  const steps = Array.from(source.matchAll(TOKEN), stepFor);
  return { steps, captureCount, unclosedCaptures: open };
}
