import { parseConnectLine } from './connect-line.ts';

/** `127.0.0.1:6379[1](TX)>`, `redis 127.0.0.1:6379>`, `redis>` or a bare `>`. */
const REDIS_PROMPT = /^(?:(?:(?:redis )?[\w.-]+:\d+|redis(?:-cli)?)(?:\[\d+\])?(?:\([\w ]+\))*>|>(?= ))\s*/;
/** `$`, `user@host:~$` or `[root@host ~]#`, before redis-cli. */
const SHELL_PROMPT = /^(?:\[[^\]]*\]|\S*@\S*)?[$#%] +(?:\.\/)?(?=redis-cli)/;
const COMMENT_LINE = /^(#|\/\/|```)/;
const QUOTED = /"[^"\\]*(?:\\[^][^"\\]*)*"|'[^'\\]*(?:\\'?[^'\\]*)*'/g;
/** A quoted argument, which may run over several lines. As in redis-cli, it must be followed by a space. */
const QUOTED_WORD = new RegExp(`(?:${QUOTED.source})(?!\\S)`, 'y');
const BARE_WORD = /\S+/y;
const SPACE = /[^\S\n]+/y;
/** A backslash that ends a line, with the next line's indentation. */
const CONTINUATION = /\\[^\S\n]*\n[^\S\n]*/y;

export function hasOpenQuote(line: string): boolean {
  return /["']/.test(line.replace(QUOTED, ''));
}

/**
 * The commands in text copied from a tutorial or a terminal. Where lines have prompts, those
 * without are the replies that were copied with them.
 */
export function commandsIn(pasted: string): string[] {
  const text = pasted.replaceAll('\u00a0', ' ').replace(/\r\n?/g, '\n');
  const lines = text.split('\n').map((line) => line.trim());
  const hasRedisPrompts = lines.some((line) => REDIS_PROMPT.test(line));
  let needsPrompt = lines.some(hasPrompt);
  const commands: string[] = [];
  for (let start = 0; start < text.length;) {
    let end = endOfLine(text, start);
    const line = text.slice(start, end).trimStart();
    const [prompt] = REDIS_PROMPT.exec(line) ?? SHELL_PROMPT.exec(line) ?? [''];
    const rest = line.slice(prompt.length);
    if ((prompt || !needsPrompt) && rest && !COMMENT_LINE.test(rest)) {
      const read = readCommand(text, end - rest.length);
      commands.push(read.command);
      end = read.end;
      // Some tutorials show the shell's prompt and leave out that of redis-cli.
      if (prompt && !hasRedisPrompts) needsPrompt = parseConnectLine(read.command) === undefined;
    }
    start = end + 1;
  }
  return commands;
}

function hasPrompt(line: string): boolean {
  return REDIS_PROMPT.test(line) || SHELL_PROMPT.test(line);
}

function endOfLine(text: string, from: number): number {
  const end = text.indexOf('\n', from);
  return end < 0 ? text.length : end;
}

/** Reads word by word to the end of the command's last line. A quote that is never closed takes no other line with it. */
function readCommand(text: string, start: number): { command: string; end: number } {
  let at = start;
  let command = '';
  let [lastWord, lastSpace] = ['', ''];
  const match = (pattern: RegExp): string => {
    pattern.lastIndex = at;
    return pattern.exec(text)?.[0] ?? '';
  };
  while (at < text.length && text[at] !== '\n') {
    const continuation = match(CONTINUATION);
    const quoted = match(QUOTED_WORD);
    const isQuoted =
      quoted !== '' &&
      !quoted
        .split('\n')
        .slice(1)
        .some((line) => hasPrompt(line.trim()));
    const word = isQuoted ? quoted : match(BARE_WORD);
    if (continuation) {
      at += continuation.length;
      const nextLine = text.slice(at, endOfLine(text, at));
      // A shell shows `>` before a continued line. Any other prompt begins a new command.
      if (nextLine.startsWith('> ')) at += 2;
      else if (hasPrompt(nextLine)) return { command: command.trim(), end: at - 1 };
      continue;
    }
    if (beginsComment(word, lastWord, lastSpace, text.slice(at + word.length, at + word.length + 2))) break;
    at += word.length;
    [lastWord, lastSpace] = [word, match(SPACE)];
    at += lastSpace.length;
    command += lastWord + lastSpace;
  }
  return { command: command.trim(), end: endOfLine(text, at) };
}

/** `#fff` is a value, as is a `#` that ends the line, and `SORT ids GET # GET name` has one of its own. */
function beginsComment(word: string, wordBefore: string, spaceBefore: string, after: string): boolean {
  const isSetApart = spaceBefore !== ' ';
  if (word !== '#' && word !== '//') return isSetApart && /^(#|\/\/)[^!-~]/.test(word);
  return /^[^\S\n][^\n]/.test(after) && (isSetApart || !/^get$/i.test(wordBefore));
}
