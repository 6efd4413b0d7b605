// Programs that only turn their input into output.
import { baseOf, folderOf, type Line } from '../files.ts';
import { isKnown } from '../variables.ts';
import { calculate, numberText } from './arithmetic.ts';
import { awk } from './awk.ts';
import { formatted } from './format.ts';
import { literally, perlRegexOf, regexOf } from './patterns.ts';
import { type Call, type Program, type Status, UnknownOutput } from './program.ts';
import { sed } from './sed.ts';
import { contentOf, ended, type Text, textAt, withEscapes } from './text.ts';

const SETS: Record<string, string> = {
  '[:upper:]': 'ABCDEFGHIJKLMNOPQRSTUVWXYZ',
  '[:lower:]': 'abcdefghijklmnopqrstuvwxyz',
  '[:digit:]': '0123456789',
  '[:space:]': ' \t\r\n',
};
const LONGEST_SEQUENCE = 20_000;
const LONGEST_NUMBER = 20;

function printEach(call: Call, lines: Text, change: (text: string) => string = String): Status {
  return call.print(ended(lines.map((line) => ({ ...line, text: change(line.text) }))));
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
  const { flags, operands } = call.options('qsEFPvioxwce:m:');
  const patterns = (flags.get('e') ?? operands.splice(0, 1)).map((pattern) => {
    const { source } = flags.has('P')
      ? perlRegexOf(pattern)
      : regexOf(flags.has('F') ? literally(pattern) : pattern, flags.has('E') || flags.has('F'));
    return flags.has('x') ? `^(?:${source})$` : flags.has('w') ? `\\b(?:${source})\\b` : source;
  });
  const regex = new RegExp(patterns.join('|'), flags.has('i') ? 'gi' : 'g');
  const lines = call.countableLines(operands);
  const selected = lines
    .filter(({ text }) => text.search(regex) >= 0 !== flags.has('v'))
    .slice(0, Number(flags.get('m')?.[0] ?? Infinity));
  const matchesIn = (line: Line): Line[] => (line.text.match(regex) ?? []).map((text) => ({ ...line, text }));
  if (flags.has('c')) call.print(`${selected.length}\n`);
  else if (!flags.has('q')) call.print(ended(flags.has('o') ? selected.flatMap(matchesIn) : selected));
  return Number(selected.length === 0);
}

function cut(call: Call): Status {
  const { flags, operands } = call.options('d:f:c:');
  const [separator = '\t'] = flags.has('c') ? [''] : (flags.get('d') ?? []);
  const ranges = ((flags.get('f') ?? flags.get('c'))?.[0] ?? '').split(',').map((range) => {
    if (!/^(\d+-?\d*|-\d+)$/.test(range)) throw new UnknownOutput();
    const [first, last = first] = range.split('-');
    return [Number(first), Number(last || Infinity)];
  });
  const lastTaken = Math.max(...ranges.map(([, last]) => last));
  const isTaken = (_: string, index: number): boolean =>
    ranges.some(([first, last]) => first <= index + 1 && index < last);
  return printEach(call, call.countableLines(operands), (text) => {
    const fields = text.split(separator);
    if (!isKnown(...fields.slice(0, lastTaken))) throw new UnknownOutput();
    return fields.length === 1 && separator ? text : fields.filter(isTaken).join(separator);
  });
}

/** With its classes and ranges written out. */
function lettersIn(set: string): string {
  const letters = withEscapes(Object.hasOwn(SETS, set) ? SETS[set] : set);
  if (letters.includes('[:')) throw new UnknownOutput();
  return letters.replace(/([ -~])-([ -~])/g, (_, first: string, last: string) => {
    const length = last.charCodeAt(0) - first.charCodeAt(0) + 1;
    return String.fromCharCode(...Array.from({ length }, (_, index) => first.charCodeAt(0) + index));
  });
}

function tr(call: Call): Status {
  const { flags, operands } = call.options('ds');
  const [from = '', to = from] = operands.map(lettersIn);
  const swap = (letter: string): string => (flags.has('d') ? '' : (to[from.indexOf(letter)] ?? to.slice(-1)));
  const content = contentOf(call.read([]) ?? []);
  if (!isKnown(content)) throw new UnknownOutput();
  const swapped = content.replace(new RegExp(`[${literally(from)}]`, 'g'), swap);
  return call.print(
    flags.has('s') ? swapped.replace(new RegExp(`([${literally(to)}])\\1+`, 'g'), '$1') : swapped,
  );
}

function someLines(call: Call, counts: RegExp, take: (lines: Text, count: string) => Text): Status {
  const { flags, operands } = call.with(call.args.map((arg) => arg.replace(/^-(?=\d)/, '-n'))).options('n:');
  const [count = '10'] = flags.get('n') ?? [];
  if (!counts.test(count)) throw new UnknownOutput();
  return printEach(call, take(call.countableLines(operands), count));
}

function head(call: Call): Status {
  return someLines(call, /^[1-9]\d*$/, (lines, count) => lines.slice(0, Number(count)));
}

export function tail(call: Call): Status {
  return someLines(call, /^\+?[1-9]\d*$/, (lines, count) =>
    lines.slice(count.startsWith('+') ? Number(count) - 1 : -Number(count)),
  );
}

function withoutRepeats(lines: Text): Text {
  return lines.filter(({ text }, index) => text !== lines[index - 1]?.text);
}

function sort(call: Call): Status {
  const { flags, operands } = call.options('nruV');
  const keyOf = ({ text }: Line): string =>
    flags.has('V') ? text.replace(/\d+/g, (digits) => digits.padStart(LONGEST_NUMBER, '0')) : text;
  const numberOf = ({ text }: Line): number => (flags.has('n') && parseFloat(text)) || 0;
  const lines = call
    .knownLines(operands)
    .toSorted(
      (a, b) => numberOf(a) - numberOf(b) || Number(keyOf(a) > keyOf(b)) - Number(keyOf(a) < keyOf(b)),
    );
  if (flags.has('r')) lines.reverse();
  return printEach(call, flags.has('u') ? withoutRepeats(lines) : lines);
}

function wc(call: Call): Status {
  const content = contentOf(call.read([]) ?? []);
  if (!/^-[lw]$/.test(call.args.join()) || !isKnown(content)) throw new UnknownOutput();
  return call.print(`${content.match(call.args[0] === '-l' ? /\n/g : /\S+/g)?.length ?? 0}\n`);
}

function paste(call: Call): Status {
  const { flags, operands } = call.options('sd:');
  const [separator = '\t'] = flags.get('d') ?? [];
  if (!flags.has('s') || separator.length !== 1) throw new UnknownOutput();
  const lines = call.knownLines(operands).map(({ text }) => text);
  return call.print(`${lines.join(separator)}\n`);
}

function seq(call: Call): Status {
  const isNegative = (arg: string): boolean => /^-\d/.test(arg);
  const { flags, operands } = call.args.some(isNegative)
    ? { flags: new Map<string, string[]>(), operands: call.args }
    : call.options('f:s:');
  const numbers = operands.map(Number);
  const [first, step] = [numbers.length > 1 ? numbers[0] : 1, numbers.length > 2 ? numbers[1] : 1];
  const length = Math.floor(((numbers.at(-1) ?? NaN) - first) / step) + 1;
  if (!(length <= LONGEST_SEQUENCE)) throw new UnknownOutput();
  const format = flags.get('f')?.[0].replace(/(?<=%\d*)g/, 'd') ?? '%d';
  const items = Array.from({ length }, (_, index) => formatted(format, [String(first + index * step)]));
  return call.print(length > 0 ? `${items.join(flags.get('s')?.[0] ?? '\n')}\n` : '');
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
  sort,
  wc,
  paste,
  uniq: (call) => printEach(call, withoutRepeats(call.knownLines(call.options('').operands))),
  basename: (call) => call.print(`${baseOf(call.args[0] ?? '')}\n`),
  dirname: (call) => call.print(`${folderOf(call.args[0] ?? '').replace(/(?<=.)\/$/, '') || '.'}\n`),
  yes: (call) => call.print(`${call.args[0] ?? 'y'}\n`),
};
