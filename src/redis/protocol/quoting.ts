import type { Bytes } from '../../sim/bytes.ts';

const SPACE = /[ \t\n\r\v\f]*/y;
/** Bare characters, then perhaps a quoted stretch, which must end the word. */
const WORD =
  /([^ \t\n\r"']*)(?:(?:"((?:[^"\\]|\\[^])*)"|'((?:\\'|[^'\\]|\\(?!'))*)')(?=[ \t\n\r\v\f]|$)|(?=[ \t\n\r]|$))/y;
const ESCAPE = /\\(?:x([\da-fA-F]{2})|([^]))/g;
const ESCAPED: Record<string, string> = { n: '\n', r: '\r', t: '\t', b: '\b', a: '\x07' };
const ESCAPE_LETTERS = Object.fromEntries(Object.entries(ESCAPED).map(([letter, byte]) => [byte, letter]));

/**
 * Splits a line into words as redis-cli, redis.conf and inline commands do.
 * Undefined when a quote is left open or runs into the next word.
 */
export function splitWords(line: Bytes): Bytes[] | undefined {
  // A sentinel reads its whole file at each save, and few lines have quotes.
  if (!/["'\v\f]/.test(line)) return line.match(/[^ \t\n\r]+/g) ?? [];
  const words: Bytes[] = [];
  for (let position = 0; ; position = WORD.lastIndex) {
    SPACE.lastIndex = position;
    SPACE.test(line);
    if (SPACE.lastIndex === line.length) return words;
    WORD.lastIndex = SPACE.lastIndex;
    const match = WORD.exec(line);
    if (!match) return undefined;
    const [, bare, doubleQuoted = '', singleQuoted = ''] = match;
    words.push(bare + unescape(doubleQuoted) + singleQuoted.replaceAll("\\'", "'"));
  }
}

function unescape(text: Bytes): Bytes {
  return text.replace(ESCAPE, (_, hex: string | undefined, letter: string) =>
    hex ? String.fromCharCode(parseInt(hex, 16)) : (ESCAPED[letter] ?? letter),
  );
}

/** In double quotes, with every byte that is not printable ASCII escaped. */
export function quote(bytes: Bytes): string {
  const escaped = bytes.replace(/["\\]|[^ -~]/g, (byte) => {
    if (byte === '"' || byte === '\\') return `\\${byte}`;
    return `\\${ESCAPE_LETTERS[byte] ?? `x${byte.charCodeAt(0).toString(16).padStart(2, '0')}`}`;
  });
  return `"${escaped}"`;
}

/** The line that `splitWords` turns back into these words, with quotes only where they are needed. */
export function joinWords(words: readonly Bytes[]): string {
  return words.map((word) => (/^[!#-&(-[\]-~]+$/.test(word) ? word : quote(word))).join(' ');
}
