import type { Line } from '../files.ts';
import type { Place } from '../report.ts';
import { isKnown } from '../variables.ts';
import type { Shell } from './shell.ts';
import { append, isAllKnown, type Text, textAt, wholeLines } from './text.ts';

/** An exit status. Undefined when it cannot be known. */
export type Status = number | undefined;

/** What stands in for a program. It changes nothing but the model of its container. */
export type Program = (call: Call) => Status;

export interface Streams {
  /** Undefined when nothing is piped in. `read` uses it up. */
  input: Line[] | undefined;
  output: Line[];
}

/** Thrown by a program that only prints, when what it would print cannot be worked out. */
export class UnknownOutput extends Error {}

/** Thrown when a command's effects cannot be worked out. */
export class NotFollowed extends Error {}

export function statusOf(isSuccess: boolean | undefined): Status {
  return isSuccess === undefined ? undefined : Number(!isSuccess);
}

export function negated(status: Status): Status {
  return status === undefined ? undefined : Number(status === 0);
}

export interface Options {
  /** Each single letter that was given, with the values that it was given. */
  flags: Map<string, string[]>;
  operands: string[];
}

/** One command, with its words expanded. */
export class Call {
  constructor(
    readonly shell: Shell,
    readonly name: string,
    readonly args: string[],
    readonly streams: Streams,
    readonly place: Place,
  ) {}

  /** The same call, with other arguments. */
  with(args: string[]): Call {
    return new Call(this.shell, this.name, args, this.streams, this.place);
  }

  print(content: string | Text): 0 {
    const text = typeof content === 'string' ? textAt(this.place, content) : content;
    this.shell.system.spend(text);
    append(this.streams.output, text);
    return 0;
  }

  /** `letters` are as for getopt, so `f:` takes a value. Any other option throws `refusal`. */
  options(letters: string, refusal: new () => Error = UnknownOutput): Options {
    const [flags, operands, rest] = [new Map<string, string[]>(), [] as string[], [...this.args]];
    for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
      if (word === '--') operands.push(...rest.splice(0));
      else if (!/^-./.test(word)) operands.push(word);
      else
        for (let index = 1; index < word.length; index++) {
          const letter = word[index];
          if (!/\w/.test(letter) || !letters.includes(letter)) throw new refusal();
          const takesValue = letters.includes(`${letter}:`);
          const value = takesValue ? word.slice(index + 1) || (rest.shift() ?? '') : '';
          flags.set(letter, [...(flags.get(letter) ?? []), value]);
          if (takesValue) break;
        }
    }
    return { flags, operands };
  }

  /** The files that are named, or else what is piped in. Undefined when one of them does not exist. */
  read(paths: readonly string[]): Text | undefined {
    const texts = (paths.length > 0 ? paths : ['-']).map((path) =>
      path === '-' ? (this.streams.input ?? []) : this.shell.read(path, this.place),
    );
    return texts.every((text) => text !== undefined) ? texts.reduce<Line[]>(append, []) : undefined;
  }

  /** An unknown value after a line's first word is taken to change neither what line it is, nor how many there are. */
  countableLines(paths: readonly string[]): Text {
    const lines = wholeLines(this.read(paths) ?? []);
    if (lines.some(({ text }) => !isKnown(text.trimStart().split(' ')[0]))) throw new UnknownOutput();
    return lines;
  }

  /** For a filter whose output depends on every character. */
  knownLines(paths: readonly string[]): Text {
    const text = this.read(paths) ?? [];
    if (!isAllKnown(text)) throw new UnknownOutput();
    return wholeLines(text);
  }

  /** Starts another program in its place, as `gosu` and `env` do. */
  start(words: readonly string[], shell = this.shell): Status {
    return shell.start(words, this.streams, this.place);
  }
}
