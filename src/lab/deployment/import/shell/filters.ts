// Programs that only turn their input into output.
import { baseOf, folderOf, type Line } from '../files.ts';
import { isKnown } from '../variables.ts';
import { calculate, numberText } from './arithmetic.ts';
import { literally, regexOf } from './patterns.ts';
import { Call, type Program, type Status, UnknownOutput } from './program.ts';
import { sed } from './sed.ts';
import { contentOf, ended, type Text, textAt, wholeLines, withEscapes } from './text.ts';

const AWK =
  /^\s*(?:NR\s*==\s*(\d+)|\/((?:\\.|[^/\\])+)\/)?\s*\{\s*print\s+\$(\d+|NF)\s*(;\s*exit\s*)?;?\s*\}\s*$/;
const SETS: Record<string, string> = {
  '[:upper:]': 'ABCDEFGHIJKLMNOPQRSTUVWXYZ',
  '[:lower:]': 'abcdefghijklmnopqrstuvwxyz',
  '[:space:]': ' \t\r\n',
};
const LONGEST_SEQUENCE = 10_000;

function printEach(call: Call, lines: Text, change: (text: string) => string = String): Status {
  return call.print(ended(lines.map((line) => ({ ...line, text: change(line.text) }))));
}

/** An unknown value after a line's first word is taken to change neither what line it is, nor how many there are. */
function countableLines(call: Call, paths: readonly string[]): Text {
  const lines = wholeLines(call.read(paths) ?? []);
  if (lines.some(({ text }) => !isKnown(text.trimStart().split(' ')[0]))) throw new UnknownOutput();
  return lines;
}

function cat(call: Call): Status {
  const text = call.read(call.options('').operands);
  return text ? call.print(text) : 1;
}

function envsubst(call: Call): Status {
  const [{ shell }, [format]] = [call, call.args];
  const reference = /\$(?:([a-z_]\w*)|\{([a-z_]\w*)\})/gi;
  const listed =
    format === undefined ? undefined : [...format.matchAll(reference)].map(([, bare, name = bare]) => name);
  const { environment } = shell;
  const fill = (whole: string, bare: string, name = bare): string =>
    listed?.includes(name) === false
      ? whole
      : ((environment.has(name) ? shell.get(name) : undefined) ?? shell.system.valueOfUnset(name));
  const filledIn = (line: Line): Line[] => {
    const text = line.text.replace(reference, fill);
    return text === line.text ? [line] : textAt(line, text);
  };
  return call.print((call.read([]) ?? []).flatMap(filledIn));
}

function grep(call: Call): Status {
  const { flags, operands } = call.options('qsEFvioxwce:m:');
  const patterns = (flags.get('e') ?? operands.splice(0, 1)).map((pattern) => {
    const { source } = regexOf(
      flags.has('F') ? literally(pattern) : pattern,
      flags.has('E') || flags.has('F'),
    );
    return flags.has('x') ? `^(?:${source})$` : flags.has('w') ? `\\b(?:${source})\\b` : source;
  });
  const regex = new RegExp(patterns.join('|'), flags.has('i') ? 'gi' : 'g');
  const lines = countableLines(call, operands);
  const selected = lines
    .filter(({ text }) => text.search(regex) >= 0 !== flags.has('v'))
    .slice(0, Number(flags.get('m')?.[0] ?? Infinity));
  const matchesIn = (line: Line): Line[] => (line.text.match(regex) ?? []).map((text) => ({ ...line, text }));
  if (flags.has('c')) call.print(`${selected.length}\n`);
  else if (!flags.has('q')) call.print(ended(flags.has('o') ? selected.flatMap(matchesIn) : selected));
  return Number(selected.length === 0);
}

/** Only a program that prints one field. */
function awk(call: Call): Status {
  const { flags, operands } = call.options('F:');
  const [, number, pattern, field, exits] = AWK.exec(operands[0] ?? '') ?? [];
  if (!field) throw new UnknownOutput();
  const [regex, separator] = [regexOf(pattern ?? '', true), flags.get('F')?.[0]];
  const lines = call
    .knownLines(operands.slice(1))
    .filter(({ text }, index) => regex.test(text) && (!number || Number(number) === index + 1));
  return printEach(call, exits ? lines.slice(0, 1) : lines, (text) => {
    const fields = separator ? text.split(separator) : text.trim().split(/\s+/);
    return [text, ...fields].at(field === 'NF' ? -1 : Number(field)) ?? '';
  });
}

function cut(call: Call): Status {
  const { flags, operands } = call.options('d:f:');
  const [separator = '\t', field] = [flags.get('d')?.[0], Number(flags.get('f')?.[0])];
  if (!(field > 0)) throw new UnknownOutput();
  return printEach(call, call.knownLines(operands), (text) =>
    text.includes(separator) ? (text.split(separator)[field - 1] ?? '') : text,
  );
}

function tr(call: Call): Status {
  const { flags, operands } = call.options('d');
  const [from = '', to = ''] = operands.map((set) =>
    Object.hasOwn(SETS, set) ? SETS[set] : withEscapes(set),
  );
  if (/.-.|\[:/.test(from + to)) throw new UnknownOutput();
  const swap = (letter: string): string => (flags.has('d') ? '' : (to[from.indexOf(letter)] ?? to.slice(-1)));
  const content = contentOf(call.read([]) ?? []);
  if (!isKnown(content)) throw new UnknownOutput();
  return call.print(content.replace(new RegExp(`[${literally(from)}]`, 'g'), swap));
}

function someLines(call: Call, take: (lines: Text, count: number) => Text): Status {
  const args = call.args.map((arg) => arg.replace(/^-(?=\d)/, '-n'));
  const { flags, operands } = new Call(call.shell, call.name, args, call.streams, call.place).options('n:');
  const [count = '10'] = flags.get('n') ?? [];
  if (!/^[1-9]\d*$/.test(count)) throw new UnknownOutput();
  return printEach(call, take(countableLines(call, operands), Number(count)));
}

function head(call: Call): Status {
  return someLines(call, (lines, count) => lines.slice(0, count));
}

export function tail(call: Call): Status {
  return someLines(call, (lines, count) => lines.slice(-count));
}

function seq(call: Call): Status {
  const numbers = call.args.map(Number);
  const [first, step] = [numbers.length > 1 ? numbers[0] : 1, numbers.length > 2 ? numbers[1] : 1];
  const length = Math.floor(((numbers.at(-1) ?? NaN) - first) / step) + 1;
  if (!(length <= LONGEST_SEQUENCE)) throw new UnknownOutput();
  return call.print(Array.from({ length }, (_, index) => `${first + index * step}\n`).join(''));
}

function expr(call: Call): Status {
  const [a, operator, b] = call.args;
  const value = call.args.length === 3 ? calculate(operator, Number(a), Number(b)) : NaN;
  return call.print(`${numberText(value, call.shell)}\n`);
}

export const FILTERS: Record<string, Program> = {
  cat,
  envsubst,
  grep,
  awk,
  cut,
  tr,
  head,
  sed,
  seq,
  expr,
  basename: (call) => call.print(`${baseOf(call.args[0] ?? '')}\n`),
  dirname: (call) => call.print(`${folderOf(call.args[0] ?? '').replace(/(?<=.)\/$/, '') || '.'}\n`),
  yes: (call) => call.print(`${call.args[0] ?? 'y'}\n`),
};
