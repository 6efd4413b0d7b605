import type { Line } from '../files.ts';
import type { Place } from '../report.ts';
import { isKnown } from '../variables.ts';

/**
 * The content of a file or a pipe, in which each line knows where it came from. The last element is
 * whatever follows the last line end, so it is usually empty. A line is never changed in place.
 */
export type Text = readonly Line[];

export function textAt({ file, line }: Place, content: string): Line[] {
  return content.split('\n').map((text) => ({ file, line, text }));
}

export function contentOf(text: Text): string {
  return text.map((line) => line.text).join('\n');
}

export function isAllKnown(text: Text): boolean {
  return text.every((line) => isKnown(line.text));
}

export function append(text: Line[], more: Text): Line[] {
  const [unfinished, [first, ...rest]] = [text.at(-1), more];
  if (!first) return text;
  text.pop();
  text.push(unfinished?.text ? { ...unfinished, text: unfinished.text + first.text } : first);
  for (const line of rest) text.push(line);
  return text;
}

/** As a filter sees them. */
export function wholeLines(text: Text): Text {
  return text.at(-1)?.text === '' ? text.slice(0, -1) : text;
}

/** With a line end after each. */
export function ended(lines: Text): Text {
  return lines.length > 0 ? [...lines, { ...lines[0], text: '' }] : [];
}

const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', '\\': '\\' };

export function withEscapes(content: string): string {
  return content.replace(/\\(.)/g, (whole, letter: string) => ESCAPES[letter] ?? whole);
}
