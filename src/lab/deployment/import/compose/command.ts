const WORD =
  /\s*((?:\\[^]|'[^']*'|"(?:\\[^]|[^"\\])*"|`[^`]*`|\$\([^)]*\)|[^\s'"`\\;&|<>()])+|$|(?=[;&|<>]))/y;
const QUOTING = /'([^']*)'|"((?:\\[^]|[^"\\])*)"|\\[^]/g;

export interface SplitCommand {
  words: string[];
  /** No shell is involved, so Compose drops everything from an unquoted `;`, `&`, `|`, `<` or `>` on. */
  isCutShort: boolean;
}

function unescape(text: string): string {
  return text.replace(/\\([^])/g, (_, letter: string) => ({ n: '\n', t: '\t' })[letter] ?? letter);
}

/** A `command` that is one string, as Compose splits it. Undefined where Compose refuses it. */
export function splitCommand(text: string): SplitCommand | undefined {
  const words: string[] = [];
  for (WORD.lastIndex = 0; ;) {
    const word = WORD.exec(text)?.[1];
    if (word === undefined) return undefined;
    if (word === '') return { words, isCutShort: WORD.lastIndex < text.length };
    const isDescriptor = /^\d/.test(word) && text[WORD.lastIndex] === '>';
    if (!isDescriptor)
      words.push(
        word.replace(
          QUOTING,
          (whole, single?: string, double?: string) => single ?? unescape(double ?? whole),
        ),
      );
  }
}
