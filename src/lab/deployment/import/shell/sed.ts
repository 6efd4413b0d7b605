import type { Line } from '../files.ts';
import { isKnown } from '../variables.ts';
import { literally, regexOf } from './patterns.ts';
import { type Call, type Status, UnknownOutput } from './program.ts';
import { ended, type Text, textAt, wholeLines, withEscapes } from './text.ts';

/** Gives what a line becomes, if it stays, and may put other lines before or after it. */
type Edit = (line: Line, before: Line[], after: Line[]) => Line | undefined;

interface Instruction {
  selects: (line: Line, number: number, isLast: boolean) => boolean;
  edit: Edit;
}

const ADDRESS = /^[\s;]*(?:(\d+|\$)|\/((?:\\.|[^/\\])*)\/)?\s*(!?)/;
const SUBSTITUTION =
  /^s([^\\\n])((?:\\.|(?!\1)[^\\])*)\1((?:\\[^]|(?!\1)[^\\])*)\1([gIip]*)(?=\s*(?:[;\n]|$))/;
const OTHER = /^(?:([dp])(?=\s*(?:[;\n]|$))|([aic])\s*\\?\n?\s*(.*))/;
const LONGEST_LINE = 2000;

/** It knows `s`, `d`, `p`, `a`, `i` and `c`, each with one address at most. */
export function sed(call: Call): Status {
  const { shell } = call;
  const isInPlace = call.args.some((arg) => /^(-[Ern]*i|--in-place)/.test(arg));
  const args = call.args.map((arg) =>
    arg.replace(/^(-[Ern]*i)[^Ern].*|^--in-place.*/, (_, short = '-i') => short),
  );
  try {
    const { flags, operands } = call.with(args).options('Ernie:');
    const script = flags.get('e')?.join('\n') ?? operands.shift() ?? '';
    const instructions = instructionsIn(script, flags.has('E') || flags.has('r'), call);
    for (const paths of isInPlace ? operands.map((path) => [path]) : [operands]) {
      const text = call.read(paths);
      if (!text) return 2;
      const result = edited(text, instructions, flags.has('n'));
      shell.system.spend(result);
      if (!isInPlace) call.print(result);
      else if (!shell.write(paths[0], result, true)) return 4;
    }
    return 0;
  } catch (error) {
    if (error instanceof UnknownOutput && isInPlace) shell.spoil(args.slice(1));
    throw error;
  }
}

function edited(text: Text, instructions: readonly Instruction[], isQuiet: boolean): Text {
  const lines = wholeLines(text);
  const result = lines
    .flatMap((original, index) => {
      if (original.text.length > LONGEST_LINE) throw new UnknownOutput();
      const [before, after] = [[], []] as Line[][];
      let line: Line | undefined = original;
      for (const { selects, edit } of instructions)
        if (line && selects(line, index + 1, index === lines.length - 1)) line = edit(line, before, after);
      // What a pattern would make of an unknown value is unknown too.
      const kept = isKnown(original.text) ? (isQuiet ? undefined : line) : (line ?? original);
      return [...before, ...(kept ? [kept] : []), ...after];
    })
    .flatMap((line) => (line.text.includes('\n') ? textAt(line, line.text) : line));
  return lines === text ? result : ended(result);
}

function instructionsIn(script: string, isExtended: boolean, { place }: Call): Instruction[] {
  const instructions: Instruction[] = [];
  for (let rest = script; !/^[\s;]*$/.test(rest);) {
    const [address, number, pattern, not] = ADDRESS.exec(rest) as RegExpExecArray;
    const regex = pattern === undefined ? undefined : regexOf(pattern, isExtended);
    const selects: Instruction['selects'] = ({ text }, lineNumber, isLast) =>
      (regex?.test(text) ?? (number === '$' ? isLast : !number || Number(number) === lineNumber)) !==
      Boolean(not);
    rest = rest.slice(address.length);
    const [substitution, other] = [SUBSTITUTION.exec(rest), OTHER.exec(rest)];
    if (substitution) instructions.push({ selects, edit: substitute(substitution, isExtended) });
    else if (other)
      instructions.push({
        selects,
        edit: otherEdit(other[1] ?? other[2], { ...place, text: withEscapes(other[3] ?? '') }),
      });
    else throw new UnknownOutput();
    rest = rest.slice((substitution ?? other)?.[0].length);
  }
  return instructions;
}

function substitute([, delimiter, pattern, replacement, flags]: RegExpExecArray, isExtended: boolean): Edit {
  const plain = pattern.replaceAll(`\\${delimiter}`, isExtended ? literally(delimiter) : delimiter);
  const regex = regexOf(plain, isExtended, (flags.includes('g') ? 'g' : '') + (/i/i.test(flags) ? 'i' : ''));
  if (/\\[LUlu]/.test(replacement) || pattern === '') throw new UnknownOutput();
  const fill = (...groups: string[]): string =>
    replacement.replace(/&|\\([^])/g, (_, letter: string = '0') =>
      /\d/.test(letter) ? (groups[Number(letter)] ?? '') : ({ n: '\n', t: '\t' }[letter] ?? letter),
    );
  return (line, before) => {
    let previousEnd = -1;
    // Unlike JavaScript, sed finds no empty match just after another match.
    const text = line.text.replace(regex, (...found: string[]) => {
      const offset = Number(found.at(-2));
      const isEcho = found[0] === '' && offset === previousEnd;
      previousEnd = offset + found[0].length;
      return isEcho ? '' : fill(...found.slice(0, -2));
    });
    if (previousEnd < 0) return line;
    if (text.length > LONGEST_LINE) throw new UnknownOutput();
    if (flags.includes('p')) before.push({ ...line, text });
    return { ...line, text };
  };
}

function otherEdit(command: string, added: Line): Edit {
  return (line, before, after) => {
    if (command !== 'd') (command === 'a' ? after : before).push(command === 'p' ? line : { ...added });
    return command === 'd' || command === 'c' ? undefined : line;
  };
}
