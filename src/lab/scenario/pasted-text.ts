const LOOKALIKES: [RegExp, string][] = [
  [/[\u2010-\u2015\u2212]/, 'a typographic dash; type a plain - instead'],
  [/[\u2018\u2019\u201c\u201d]/, 'a typographic quote; type a plain " or \' instead'],
  [/[\uff0c\uff1a]/, 'a full-width comma or colon; type a plain , or : and a space instead'],
];

/** The prompts of sh, bash, zsh, PowerShell, cmd and redis-cli. */
const PROMPT =
  /^(\([\w.-]+\) )?((\[?[\w.-]+@[\w.-]+|[/~]|(ba)?sh-\d|[\w.-]+:\S+ [\w.-]+(?=\$))[^#$%]{0,200}[#$%]|[$%❯➜]|(PS |[A-Z]:\\)[^>]*>|(redis )?[\w.-]+:\d+(\[\d+\])?>)( |$)/;

const FENCE = '```';

/** What a web page or a word processor put in place of plain punctuation, and what to do about it. */
export function lookalikeIn(text: string): string | undefined {
  return LOOKALIKES.find(([pattern]) => pattern.test(text))?.[1];
}

export function withoutPrompt(line: string): string {
  return line.startsWith(FENCE) ? '' : line.replace(PROMPT, '');
}

/** Without a byte order mark, and with plain line ends and indentation. */
export function plainLines(text: string): string[] {
  return text
    .replace(/^\ufeff/, '')
    .replace(/(?<=[:-])\u00a0/g, ' ')
    .replace(/\r\n?/g, '\n')
    .replace(/(?<=^|\n) *[\t\u00a0][ \t\u00a0]*/g, (indent) =>
      indent.replaceAll('\t', '  ').replaceAll('\u00a0', ' '),
    )
    .split('\n');
}

/** With any prompts and code fences above and below left blank, so that line numbers hold. */
export function pastedLines(text: string): string[] {
  const lines = plainLines(text);
  const isContent = (line: string): boolean =>
    line.trim() !== '' && !line.startsWith(FENCE) && !PROMPT.test(line);
  const [first, last] = [lines.findIndex(isContent), lines.findLastIndex(isContent)];
  return lines.map((line, index) => (index < first || index > last ? '' : line));
}
