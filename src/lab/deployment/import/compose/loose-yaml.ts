// Compose's parser takes two things that the YAML standard forbids, and so the lab's parser does:
// a quoted text or a bracketed list whose later lines are not indented, and a comment with no space before it.
const QUOTED = /"(?:\\[^]|[^"\\])*"|'(?:''|[^'])*'/.source;
const BRACKETED = `\\[(?:${QUOTED}|[^[\\]"'])*\\]|\\{(?:${QUOTED}|[^{}"'])*\\}`;
const ENCLOSED_VALUE = new RegExp(`^( *(?:- +|(?:- +)?[\\w.-]+: +))(${QUOTED}|${BRACKETED})(#?)`, 'gm');

/** The same document in standard YAML, with every line where it was. */
export function inStandardYaml(text: string): string {
  return text.replace(
    ENCLOSED_VALUE,
    (_, lead: string, value: string, hash: string) =>
      lead + value.replaceAll('\n', `\n${' '.repeat(Math.min(lead.length, 80))}`) + (hash && ' #'),
  );
}
