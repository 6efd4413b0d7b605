import { plainLines } from '../../../scenario/pasted-text.ts';
import type { SourceFile } from '../files.ts';
import { IMPORT_LIMITS, PastLimit } from '../limits.ts';
import type { Place } from '../report.ts';
import { unknownValue } from '../variables.ts';

export type Lookup = (name: string) => string | undefined;

const REFERENCE = /\$(?:\$|([a-z_]\w*)|\{([a-z_]\w*)(?:\}|(:?)([-+?])))/gi;
const DEEPEST_DEFAULT = 20;

/** A variable with no value and no default may still be set in the user's shell, so it is not known. */
export function interpolate(text: string, lookup: Lookup, defaulted: string[] = [], depth = 0): string {
  if (depth > DEEPEST_DEFAULT) throw new PastLimit('defaults inside defaults', DEEPEST_DEFAULT);
  let [result, position] = ['', 0];
  for (const match of text.matchAll(REFERENCE)) {
    if (match.index < position) continue;
    const [whole, bare, name = bare, colon, operator] = match;
    const start = match.index + whole.length;
    const end = operator ? closingBrace(text, start) : start;
    result += text.slice(position, match.index);
    position = operator ? end + 1 : end;
    const value = name ? lookup(name) : '$';
    const isSet = colon ? Boolean(value) : value !== undefined;
    const other = (): string => interpolate(text.slice(start, end), lookup, defaulted, depth + 1);
    if (value === undefined && (operator === '-' || operator === '+')) defaulted.push(name);
    if (operator === '+') result += isSet ? other() : '';
    else result += isSet ? value : operator === '-' ? other() : unknownValue(name);
    if (result.length > position + IMPORT_LIMITS.expansionCharacters)
      throw new PastLimit(`characters from $${name}`, IMPORT_LIMITS.expansionCharacters);
  }
  return result + text.slice(position);
}

function closingBrace(text: string, start: number): number {
  let [index, open] = [start, 1];
  for (; index < text.length; index++) {
    if (text[index] === '{') open++;
    else if (text[index] === '}' && --open === 0) break;
  }
  return index;
}

export interface Assignment {
  name: string;
  value: string;
  place: Place;
}

const ASSIGNMENT =
  /^[ \t]*(?:export[ \t]+)?([\w.-]+)[ \t]*[=:][ \t]*(?:"((?:\\[^]|[^"\\])*)"|'((?:\\[^]|[^'\\])*)'|(.*))/gm;
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', $: '$$', '"': '"', '\\': '\\' };

/** The lines of a `.env` file or an `env_file`. A value may use those above it, unless `outer` sets them. */
export function assignmentsIn(file: SourceFile, outer: Lookup): Assignment[] {
  file.isUsed = true;
  const text = plainLines(file.text).join('\n');
  const own = new Map<string, string>();
  const lookup: Lookup = (name) => outer(name) ?? own.get(name);
  let [line, position] = [1, 0];
  return [...text.matchAll(ASSIGNMENT)].map((match) => {
    const [, name, double, single, bare] = match;
    const template =
      double?.replace(/\\(.)/g, (whole, letter: string) => ESCAPES[letter] ?? whole) ??
      bare?.replace(/ #.*/, '').trim();
    const value = single?.replaceAll("\\'", "'") ?? interpolate(template, lookup);
    own.set(name, value);
    line += text.slice(position, match.index).split('\n').length - 1;
    position = match.index;
    return { name, value, place: { file: file.name, line } };
  });
}
