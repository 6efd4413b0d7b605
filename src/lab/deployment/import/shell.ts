import { interpolate, type Variables } from './variables.ts';

/** One simple command of a shell script. Nothing here runs it. */
export interface ShellCommand {
  words: string[];
  /** Lines into the script, from 0. */
  lineOffset: number;
  output?: { path: string; appends: boolean };
  hereDocument?: string;
}

const SUBSTITUTION = /\$\((?:[^()]|\([^()]*\))*\)|`[^`]*`/g;
const PIECE = new RegExp(
  String.raw`'([^']*)'|"((?:${SUBSTITUTION.source}|(?!${SUBSTITUTION.source})[^"\\]|\\[^])*)"|\\([^])|((?:${SUBSTITUTION.source}|\$\{[^}]*\}|[^\s'"\\;&|<>()])+)`,
  'g',
);
const TOKEN = new RegExp(
  String.raw`(?:[^\S\n]|\\\n)+|(#.*)|(\d?>&\d|\d?>>?|<<-?|<)|((?:${PIECE.source})+)|([^])`,
  'y',
);
const KEYWORD = /^(if|then|else|elif|do|while|until|export|exec|!|\{)$/;

/** What a command would print cannot be known, so it stays a variable. */
function expand(text: string, variables: Variables | undefined): string {
  return variables ? interpolate(text.replace(SUBSTITUTION, '${output}'), variables) : text;
}

function unquote(word: string, variables: Variables | undefined): string {
  return word.replace(PIECE, (_, single?: string, double?: string, escaped?: string, bare?: string) => {
    if (double === undefined) return single ?? escaped?.replace('\n', '') ?? expand(bare ?? '', variables);
    const pieces = double.replaceAll('\\\n', '').split(/\\(["\\$`])/);
    return pieces.map((piece, index) => (index % 2 ? piece : expand(piece, variables))).join('');
  });
}

/** A `command` that is one string: Compose splits it at white space, and expands nothing more. */
export function splitCommand(text: string): string[] {
  const words = text.match(new RegExp(`(?:${PIECE.source}|[;&|<>()])+`, 'g')) ?? [];
  return words.filter((word) => word !== '\\\n').map((word) => unquote(word, undefined));
}

/** Every command in order, whatever conditions and loops stand round it. Assignments change `variables`. */
export function commandsIn(script: string, variables: Variables): ShellCommand[] {
  const commands: ShellCommand[] = [];
  let command: ShellCommand = { words: [], lineOffset: 0 };
  let redirection: string | undefined;
  let awaited: { command: ShellCommand; marker: string; isLiteral: boolean } | undefined;
  let lineOffset = 0;
  // The first line end may be taken by a last backslash.
  const text = `${script}\n\n`;
  for (let position = 0; position < text.length;) {
    TOKEN.lastIndex = position;
    const match = TOKEN.exec(text) as RegExpExecArray;
    const [whole, , operator, written] = match;
    let end = position + whole.length;
    if (operator) redirection = operator.includes('&') ? undefined : operator;
    else if (written) {
      const word = unquote(written, variables);
      if (redirection?.startsWith('<<')) awaited = { command, marker: word, isLiteral: word !== written };
      else if (/^1?>/.test(redirection ?? ''))
        command.output = { path: word, appends: /.>$/.test(redirection ?? '') };
      else if (redirection === undefined || redirection === '<')
        addWord(command, word, lineOffset, variables);
      redirection = undefined;
    } else if (match.at(-1) !== undefined) {
      if (command.words.length > 0) commands.push(command);
      command = { words: [], lineOffset };
      if (whole === '\n' && awaited) {
        const rest = text.slice(end).split('\n');
        const count = rest.findIndex((line) => line.trim() === awaited?.marker);
        const body = rest.slice(0, count).join('\n');
        awaited.command.hereDocument = awaited.isLiteral ? body : expand(body, variables);
        end += body.length + (rest[count]?.length ?? 0) + 1;
        awaited = undefined;
      }
    }
    lineOffset += text.slice(position, end).split('\n').length - 1;
    position = end;
  }
  return commands;
}

function addWord(command: ShellCommand, word: string, lineOffset: number, variables: Variables): void {
  if (command.words.length === 0) {
    command.lineOffset = lineOffset;
    const [, name, value] = /^([A-Za-z_]\w*)=(.*)/s.exec(word) ?? [];
    if (name) variables.set(name, value);
    if (name || KEYWORD.test(word)) return;
  }
  command.words.push(word);
}
