// A README or a Makefile is not a script, but parts of it can be followed as one.
import type { Line } from '../files.ts';
import type { Text } from '../shell/text.ts';

/** Not one that is closed again on the same line. */
export const FENCE = /^\s*(```[^`]*$|~~~)/;
const MAKE_VARIABLE = /^(?:export\s+)?(\w+)\s*[:?]?=\s*(.*)/s;
const DEEPEST_VARIABLE = 3;
const LONGEST_RECIPE_LINE = 10_000;

function goesOn({ text }: Line): boolean {
  return text.trimEnd().endsWith('\\');
}

/** The command that a line is part of, with the lines that it continues on. */
export function commandAround(lines: Text, index: number): Text {
  const first = lines.findLastIndex((line, at) => at < index && !goesOn(line)) + 1;
  const last = lines.findIndex((line, at) => at >= index && !goesOn(line));
  return lines.slice(first, last < 0 ? undefined : last + 1);
}

/** The lines round that one, up to the nearest on each side that is a border. */
function between(lines: Text, index: number, isBorder: (line: Line, at: number) => boolean): Text {
  const first = lines.findLastIndex((line, at) => at < index && isBorder(line, at)) + 1;
  const end = lines.findIndex((line, at) => at > index && isBorder(line, at));
  return lines.slice(first, end < 0 ? undefined : end);
}

/** The block of code that a line of Markdown stands in, or else the command alone, without the words round it. */
export function codeAround(lines: Text, index: number): Text {
  const isFence = ({ text }: Line): boolean => FENCE.test(text);
  if (lines.slice(0, index).filter(isFence).length % 2 === 1) return between(lines, index, isFence);
  return commandAround(lines, index).map((line) => ({
    ...line,
    text: /`([^`]*\screate\s[^`]*)`/.exec(line.text)?.[1] ?? line.text.replace(/^\s*(\d+\.|[-*>])\s/, ''),
  }));
}

/** The recipe that a line of a Makefile belongs to, as make hands it to the shell. */
export function recipeAround(lines: Text, index: number): Text {
  const variables = new Map<string, string>();
  for (const statement of lines
    .map(({ text }) => text)
    .join('\n')
    .replaceAll('\\\n', ' ')
    .split('\n')) {
    const [, name, value] = MAKE_VARIABLE.exec(statement) ?? [];
    if (name) variables.set(name, value.trim());
  }
  const expanded = (text: string, depth: number): string =>
    text.length > LONGEST_RECIPE_LINE
      ? text
      : text.replace(/\$\$|\$\(shell |\$[({](\w+)[)}]/g, (whole, name?: string) => {
          if (!name) return whole === '$$' ? '$' : '$(';
          const value = depth < DEEPEST_VARIABLE ? variables.get(name) : undefined;
          const result = value === undefined ? undefined : expanded(value, depth + 1);
          return result !== undefined && result.length <= LONGEST_RECIPE_LINE ? result : `\${${name}}`;
        });
  const isOutside = ({ text }: Line, at: number): boolean =>
    /^[^\s#]/.test(text) && !(at > 0 && goesOn(lines[at - 1]));
  return between(lines, index, isOutside).map((line) => ({
    ...line,
    text: expanded(line.text.replace(/^\s*(@[-+]?|[-+]@)/, ''), 0),
  }));
}
