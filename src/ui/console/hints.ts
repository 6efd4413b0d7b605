import type { CommandHelp } from '../../lab/probes/console/commands.ts';
import { formatHelp } from '../../shared/console.ts';
import { wordsOf } from './connect-line.ts';

/** The names that the line could become, in the case that it is typed in. */
export function completionsOf(line: string, commands: readonly CommandHelp[]): string[] {
  const typed = line.trimStart().toLowerCase();
  const depth = typed.split(' ').length;
  const names = commands
    .filter(({ name }) => typed !== '' && name.toLowerCase().startsWith(typed))
    .map(({ name }) => name.split(' ').slice(0, depth).join(' '));
  const cased = names.map((name) => (line.trimStart() === typed ? name.toLowerCase() : name));
  return [...new Set(cased)].filter((name) => name.toLowerCase() !== typed);
}

/** The command with the longest name that the line starts with. */
export function commandOf(line: string, commands: readonly CommandHelp[]): CommandHelp | undefined {
  const typed = `${line.trim().toLowerCase().replace(/\s+/g, ' ')} `;
  return commands.findLast(({ name }) => typed.startsWith(`${name.toLowerCase()} `));
}

/** The grey text after the line: the rest of a name, or the arguments that have yet to be typed. */
export function hintFor(line: string, commands: readonly CommandHelp[]): string {
  const command = commandOf(line, commands);
  const words = wordsOf(line);
  const args = words.slice(command?.name.split(' ').length);
  const [completion] =
    (args.length > 0 || !command) && !line.endsWith(' ') ? completionsOf(line, commands) : [];
  if (completion) return completion.slice(line.trimStart().length);
  if (!command) return '';
  const typed = new Set(args.map((arg) => arg.toLowerCase()));
  let argsLeft = args.length;
  const rest = partsOf(command.syntax).filter((part) => {
    if (!part.startsWith('[')) return argsLeft-- <= 0;
    const keywords = part.match(/(?<=[[ ])(?:[A-Z][A-Z-]+|-[\w-]+)/g) ?? [];
    return /\.\.\.|…/.test(part) || !keywords.some((keyword) => typed.has(keyword.toLowerCase()));
  });
  return rest.length === 0 ? '' : (line.endsWith(' ') ? '' : ' ') + rest.join(' ');
}

/** Splits at the spaces outside brackets, keeping `a | b` together. */
function partsOf(syntax: string): string[] {
  const parts: string[] = [];
  let depth = 0;
  for (const word of syntax.split(' ').filter(Boolean)) {
    if (depth > 0 || word === '|' || parts.at(-1)?.endsWith('|')) parts[parts.length - 1] += ` ${word}`;
    else parts.push(word);
    depth += word.split(/[[<(]/).length - word.split(/[\]>)]/).length;
  }
  return parts;
}

/** What `help TOPIC` prints, for a command or an `@group`. Empty when there is no such thing. */
export function helpOn(topic: string, commands: readonly CommandHelp[]): string {
  const wanted = topic.toLowerCase().replace(/\s+/g, ' ');
  return formatHelp(
    commands.filter(
      ({ name, group }) => `@${group}` === wanted || `${name.toLowerCase()} `.startsWith(`${wanted} `),
    ),
  );
}
