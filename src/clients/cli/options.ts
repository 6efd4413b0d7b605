import { type Bytes, toText } from '../../sim/bytes.ts';
import { Failure } from '../program.ts';

/** Every option, with what follows it. */
export const OPTIONS = {
  '-h': 'host',
  '-p': 'port',
  '-n': 'number',
  '-a': 'password',
  '--user': 'name',
  '--no-auth-warning': '',
  '-c': '',
  '-2': '',
  '-3': '',
  '-r': 'count',
  '-i': 'seconds',
  '-x': '',
  '-e': '',
  '--raw': '',
  '--no-raw': '',
  '--scan': '',
  '--pattern': 'glob',
  '--count': 'count',
  '--pipe': '',
  '--bigkeys': '',
  '--memkeys': '',
  '--hotkeys': '',
  '--help': '',
  '--version': '',
  '--cluster': 'command',
  '--cluster-yes': '',
  '--cluster-replicas': 'count',
  '--cluster-slave': '',
  '--cluster-master-id': 'node',
  '--cluster-from': 'nodes',
  '--cluster-to': 'node',
  '--cluster-slots': 'count',
  '--cluster-timeout': 'milliseconds',
  '--cluster-pipeline': 'count',
  '--cluster-replace': '',
  '--cluster-weight': 'node=weight',
  '--cluster-use-empty-masters': '',
  '--cluster-threshold': 'percent',
  '--cluster-simulate': '',
  '--cluster-search-multiple-owners': '',
  '--cluster-fix-with-unreachable-masters': '',
  '--cluster-only-masters': '',
  '--cluster-only-replicas': '',
} as const;

export type Option = keyof typeof OPTIONS;

const ALIASES: Record<string, Option> = { '--pass': '-a', '-v': '--version' };
const NUMERIC = /^(port|number|count|seconds|milliseconds|percent)$/;

/** A parsed command line. Throws a Failure when it is not one. */
export class Options {
  /** The Redis command, or the arguments of a `--cluster` command. */
  readonly words: Bytes[] = [];
  readonly weights: Bytes[] = [];
  private readonly given = new Map<Option, Bytes>();

  constructor(line: readonly Bytes[]) {
    const rest = line.slice(line[0] === 'redis-cli' ? 1 : 0);
    for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
      const isCall =
        this.text('--cluster') === 'call' && this.words.length > 1 && !word.startsWith('--cluster');
      if (word.startsWith('-') && !isCall) this.readOption(word, rest);
      else this.words.push(word, ...(this.has('--cluster') ? [] : rest.splice(0)));
    }
  }

  has(option: Option): boolean {
    return this.given.has(option);
  }

  text(option: Option): Bytes | undefined {
    return this.given.get(option);
  }

  number(option: Option): number | undefined {
    return this.has(option) ? Number(this.text(option)) : undefined;
  }

  private readOption(word: Bytes, rest: Bytes[]): void {
    const option = ALIASES[word] ?? (word as Option);
    const takes: string | undefined = OPTIONS[option];
    const value = takes ? rest.shift() : '';
    if (takes === undefined || value === undefined)
      throw new Failure(`Unrecognized option or bad number of args for: '${toText(word)}'`);
    const pattern = /^(seconds|percent)$/.test(takes) ? /^\d*\.?\d+$/ : /^-?\d+$/;
    if (NUMERIC.test(takes) && !pattern.test(value))
      throw new Failure(`Expected a number after ${word}, but found '${toText(value)}'`);
    this.given.set(option, value);
    if (option !== '--cluster-weight') return;
    this.weights.push(value);
    while (/^[^-].*=/.test(rest[0] ?? '')) this.weights.push(rest.shift() as Bytes);
  }
}
