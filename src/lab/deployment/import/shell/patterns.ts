import { isKnown } from '../variables.ts';
import { UnknownOutput } from './program.ts';

const CLASSES: Record<string, string> = {
  alnum: 'a-zA-Z0-9',
  alpha: 'a-zA-Z',
  blank: ' \\t',
  digit: '0-9',
  lower: 'a-z',
  space: '\\s',
  upper: 'A-Z',
};
const BRACKETS = String.raw`\[[!^]?\]?(?:\[:\w+:\]|[^\]])*\]`;
const PIECE = new RegExp(String.raw`${BRACKETS}|\\[^]|[^]`, 'g');
/** With more of them, matching one line can take minutes. */
const MOST_WILDCARDS = 3;
const MOST_REPEATS = 8;

export function literally(text: string): string {
  return text.replace(/[^\w\s]/g, '\\$&');
}

function bracketsOf(piece: string): string {
  const inner = piece.slice(1, -1).replace(/\[:(\w+):\]|[[\]]|\\(?![nt])/g, (whole, name?: string) => {
    if (name && !Object.hasOwn(CLASSES, name)) throw new UnknownOutput();
    return name ? CLASSES[name] : `\\${whole}`;
  });
  return `[${inner}]`;
}

function compiled(source: string, flags: string): RegExp {
  const bare = source.replace(/\\[^]|\[(?:\\[^]|[^\]\\])*\]/g, 'x');
  const countOf = (pattern: RegExp): number => bare.match(pattern)?.length ?? 0;
  const isSlow =
    /\)([*+]|\{\d*,)/.test(bare) || countOf(/\.[*+]/g) > MOST_WILDCARDS || countOf(/[*+]/g) > MOST_REPEATS;
  if (isSlow || !isKnown(source)) throw new UnknownOutput();
  try {
    return new RegExp(source, flags);
  } catch {
    throw new UnknownOutput();
  }
}

/** A pattern of the shell, as in `case` and `${name%pattern}`, that must match a whole text. */
export function globOf(pattern: string, isAnchored = true): RegExp {
  const source = pattern.replace(PIECE, (piece) => {
    if (piece === '*' || piece === '?') return piece === '*' ? '.*' : '.';
    if (piece.length > 2) return bracketsOf(piece.replace(/^\[!/, '[^'));
    return literally(piece.slice(-1));
  });
  return isAnchored ? compiled(`^${source}$`, 's') : compiled(source, 'gs');
}

/** A POSIX regular expression. In a basic one, `(`, `{`, `+`, `?` and `|` need a backslash to be special. */
export function regexOf(pattern: string, isExtended: boolean, flags = ''): RegExp {
  const source = pattern.replace(PIECE, (piece, offset: number) => {
    if (piece.length > 2) return bracketsOf(piece);
    if (piece === '\\<' || piece === '\\>') return '\\b';
    if (/^\\[a-z]$/i.test(piece) && !/[bBsSwWnrt]/.test(piece)) return piece[1];
    if (isExtended) return piece;
    if (/^\\?[(){}+?|]$/.test(piece)) return piece.length === 2 ? piece[1] : `\\${piece}`;
    const [before, after] = [pattern.slice(0, offset), pattern.slice(offset + 1)];
    const isPlain =
      (piece === '$' && !/^($|\\[)|])/.test(after)) ||
      (/^[*^]$/.test(piece) && /(^|\\[(|])$/.test(before) === (piece === '*'));
    return isPlain ? `\\${piece}` : piece;
  });
  return compiled(source, flags);
}

/** As `grep -P` takes it. What stands before a `\K` must match, but is left out of the result. */
export function perlRegexOf(pattern: string): RegExp {
  if (/\\[AzZhQ]|\[:/.test(pattern)) throw new UnknownOutput();
  return compiled(pattern.replace(/^(.*)\\K/, '(?<=$1)'), '');
}
