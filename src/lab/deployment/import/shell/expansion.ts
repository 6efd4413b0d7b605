import type { ParameterExpansionPart, Word, WordPart } from 'unbash';
import { folderOf } from '../files.ts';
import { IMPORT_LIMITS, PastLimit } from '../limits.ts';
import { isKnown } from '../variables.ts';
import { evaluate, numberText } from './arithmetic.ts';
import { globOf, literally } from './patterns.ts';
import type { Shell } from './shell.ts';

type Expandable = Pick<Word, 'value' | 'parts'>;

interface Piece {
  /** Several for `$@` and arrays, where each is a word of its own. */
  values: string[];
  /** Only what an unquoted expansion gives is split at white space. */
  kind: 'quoted' | 'bare' | 'expanded';
}

const LONGEST_TRIMMED = 500;
const LONGEST_RANGE = 20_000;

/** As on the right of an assignment, where nothing is split. */
export function textOf(word: Expandable, shell: Shell): string {
  const text = piecesOf(word, shell)
    .map(({ values }) => values.join(' '))
    .join('');
  if (text.length > IMPORT_LIMITS.fileBytes)
    throw new PastLimit('characters in one value', IMPORT_LIMITS.fileBytes);
  shell.system.spend(text);
  return text;
}

/** With whatever was quoted made literal. */
export function patternOf(word: Word, shell: Shell): string {
  if (!word.parts) return word.text;
  return piecesOf(word, shell)
    .map(({ values, kind }) => (kind === 'quoted' ? literally(values.join(' ')) : values.join(' ')))
    .join('');
}

/** The arguments that one written word becomes. */
export function wordsOf(word: Expandable, shell: Shell): string[] {
  const parts = word.parts ?? [];
  const braces = parts.find(({ type }) => type === 'BraceExpansion');
  const choices = braces && shell.dialect === 'bash' && choicesIn(braces.text, shell);
  if (choices)
    return choices.flatMap((value) => {
      const chosen = { ...braces, type: 'Literal', value } as const;
      return wordsOf({ value, parts: parts.with(parts.indexOf(braces), chosen) }, shell);
    });
  const words: (string | undefined)[] = [undefined];
  for (const { values, kind } of piecesOf(word, shell)) {
    const fields = kind === 'expanded' ? values.join(' ').split(shell.separators) : values;
    for (const [index, field] of fields.entries()) {
      if (index > 0) words.push(undefined);
      if (field !== '' || kind === 'quoted') words.push((words.pop() ?? '') + field);
    }
  }
  const present = words.filter((each) => each !== undefined);
  shell.system.spend();
  shell.system.spend(present.join(''));
  return parts.some(({ type }) => type === 'Glob')
    ? present.flatMap((each) => pathsLike(each, shell))
    : present;
}

/** The pattern itself, if it matches nothing. */
export function pathsLike(pattern: string, shell: Shell): string[] {
  const path = shell.pathOf(pattern);
  if (!isKnown(path)) return [pattern];
  const [glob, depth] = [globOf(path), path.split('/').length];
  const files = shell.system.files.filesUnder(folderOf(path.replace(/[*?[].*/, '')).slice(0, -1));
  const paths = files
    .map((file) => file.split('/').slice(0, depth).join('/'))
    .filter((each) => glob.test(each));
  return paths.length > 0 ? [...new Set(paths)].sort() : [pattern];
}

function choicesIn(braces: string, shell: Shell): string[] | undefined {
  const [, first, last] = /^\{([1-9]\d*|0)\.\.(\d+)\}$/.exec(braces) ?? [];
  const length = Number(last) - Number(first) + 1;
  if (length > 0 && length <= LONGEST_RANGE)
    return Array.from({ length }, (_, index) => String(Number(first) + index));
  return /^\{[\w.:,/-]*,[\w.:/-]*\}$/.test(braces)
    ? braces.slice(1, -1).split(',')
    : [shell.system.unknownOutput()];
}

function piecesOf({ value, parts }: Expandable, shell: Shell): Piece[] {
  return parts?.flatMap((part) => piecesOfPart(part, shell, false)) ?? [{ values: [value], kind: 'bare' }];
}

function piecesOfPart(part: WordPart, shell: Shell, isQuoted: boolean): Piece | Piece[] {
  const expanded = (...values: string[]): Piece => ({ values, kind: isQuoted ? 'quoted' : 'expanded' });
  switch (part.type) {
    case 'Literal':
    case 'Glob':
      return { values: [part.value], kind: isQuoted ? 'quoted' : 'bare' };
    case 'BraceExpansion':
      return { values: [part.parts ? shell.system.unknownOutput() : part.text], kind: 'bare' };
    case 'SingleQuoted':
    case 'AnsiCQuoted':
      return { values: [part.value], kind: 'quoted' };
    case 'DoubleQuoted':
    case 'LocaleString':
      return part.parts.flatMap((inner) => piecesOfPart(inner, shell, true));
    case 'SimpleExpansion':
      return part.text === '$@'
        ? expanded(...shell.args)
        : expanded(shell.get(part.text.slice(1)) ?? shell.valueOfUnset(part.text.slice(1)));
    case 'ParameterExpansion':
      return expanded(...valuesOf(part, shell));
    case 'CommandExpansion':
      return expanded(part.script ? shell.outputOf(part.script) : shell.system.unknownOutput());
    case 'ArithmeticExpansion':
      return expanded(numberText(evaluate(part.expression, shell), shell));
    default:
      return expanded(shell.system.unknownOutput());
  }
}

function valuesOf(part: ParameterExpansionPart, shell: Shell): string[] {
  const { parameter, prefix, index, operation } = part;
  const elements = parameter === '@' ? shell.args : shell.elementsOf(parameter);
  const isWhole = parameter === '@' || index?.text === '@' || index?.text === '*';
  if (isWhole && !operation) {
    if (prefix === '#')
      return [isKnown(...elements) ? String(elements.length) : shell.system.unknownOutput()];
    if (prefix === '!') return elements.map((_, position) => String(position));
    return index?.text === '*' ? [elements.join(' ')] : elements;
  }
  const key = index && !isWhole ? textOf(index, shell) : undefined;
  const position = Number(shell.get(key?.match(/^[a-z_]\w*$/i)?.[0] ?? '') ?? key ?? 0);
  if (isWhole || Number.isNaN(position)) return [shell.system.unknownOutput()];
  const named = key === undefined ? shell.get(parameter) : elements.at(position);
  const value = prefix === '!' && named && isKnown(named) ? shell.get(named) : named;
  if (prefix === '#')
    return [isKnown(value ?? '') ? String(value?.length ?? 0) : shell.system.unknownOutput()];
  return [changed(value, part, shell) ?? shell.system.unknownOutput()];
}

/** Undefined when it cannot be known. */
function changed(
  value: string | undefined,
  { parameter, operation }: ParameterExpansionPart,
  shell: Shell,
): string | undefined {
  const text = value ?? '';
  if (!operation) return value ?? shell.valueOfUnset(parameter);
  if (operation.type === 'Default') {
    const isSet = operation.operator.startsWith(':') ? Boolean(value) : value !== undefined;
    if (operation.operator.endsWith('+')) return isSet ? textOf(operation.operand, shell) : '';
    if (isSet) return text;
    if (operation.operator.endsWith('?')) shell.exit(1);
    const other = textOf(operation.operand, shell);
    if (operation.operator.endsWith('=')) shell.set(parameter, other);
    return other;
  }
  if (!isKnown(text) || text.length > LONGEST_TRIMMED) return undefined;
  if (operation.type === 'Remove') {
    const glob = globOf(patternOf(operation.operand, shell));
    const isPrefix = operation.operator.startsWith('#');
    const cuts = Array.from({ length: text.length + 1 }, (_, index) => index).filter((cut) =>
      glob.test(isPrefix ? text.slice(0, cut) : text.slice(cut)),
    );
    const cut = cuts.at(isPrefix === (operation.operator.length === 2) ? -1 : 0);
    return isPrefix ? text.slice(cut) : text.slice(0, cut);
  }
  if (operation.type === 'Replace' && /^\/+$/.test(operation.operator)) {
    const [glob, replacement] = [
      globOf(patternOf(operation.pattern, shell), false),
      textOf(operation.replacement, shell),
    ];
    let count = 0;
    return text.replace(glob, (match) =>
      match && (count++ === 0 || operation.operator === '//') ? replacement : match,
    );
  }
  if (operation.type === 'CaseModification' && operation.operator.length === 2)
    return operation.operator === '^^' ? text.toUpperCase() : text.toLowerCase();
  return undefined;
}
