/** `127.0.0.1:6379[1](TX)>`, `redis 127.0.0.1:6379>`, `redis>`, a bare `>`, or a shell's prompt before redis-cli. */
const PROMPT =
  /^(?:(?:(?:redis )?[\w.-]+:\d+|redis(?:-cli)?)(?:\[\d+\])?(?:\([\w ]+\))*>|>(?= )|(?:\[[^\]]*\]|\S*@\S*)?[$#%](?= +(?:\.\/)?redis-cli))\s*(?:\.\/)?/;
const COMMENT = /^(#|\/\/|```)/;
/** One space is not enough to tell: `SORT ids GET # GET name` has a # of its own. */
const TRAILING_COMMENT = /(\s\s|\t)(#|\/\/)[^!-~].*$/;
const QUOTED = /"[^"\\]*(?:\\[^][^"\\]*)*"|'[^'\\]*(?:\\'?[^'\\]*)*'/g;

export function hasOpenQuote(line: string): boolean {
  return /["']/.test(line.replace(QUOTED, ''));
}

/**
 * The commands in text copied from a tutorial or a terminal. Where lines have prompts, those
 * without are the replies that were copied with them.
 */
export function commandsIn(text: string): string[] {
  const lines = text.replaceAll('\u00a0', ' ').split(/\r\n?|\n/);
  const hasPrompts = lines.some((line) => PROMPT.test(line.trim()));
  const commands: string[] = [];
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index].trim();
    if (hasPrompts ? !PROMPT.test(line) : COMMENT.test(line)) continue;
    let command = line.replace(PROMPT, '');
    while (index + 1 < lines.length && !PROMPT.test(lines[index + 1].trim())) {
      if (hasOpenQuote(withoutComment(command))) command += `\n${lines[++index]}`;
      else if (command.endsWith(' \\')) command = command.slice(0, -1) + lines[++index].trim();
      else break;
    }
    command = withoutComment(command).trim();
    if (command && !COMMENT.test(command)) commands.push(command);
  }
  return commands;
}

function withoutComment(command: string): string {
  const bare = command.replace(TRAILING_COMMENT, '');
  return hasOpenQuote(bare) ? command : bare;
}
