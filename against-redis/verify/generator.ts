import type { Bytes } from '../../src/sim/bytes.ts';
import { Random } from '../../src/sim/random.ts';
import { closingCommands, type Episode } from './episode.ts';
import { isRepeatable } from './repeatable.ts';
import { KEY_TEMPLATES, TEMPLATES_BY_TYPE } from './templates.ts';
import { type Context, STRAY_WORD, VOCABULARY } from './vocabulary.ts';

interface Draft extends Context {
  args: Bytes[];
  repeats: number;
}

type Writer = (draft: Draft) => void;

const TOKEN = /[#~]?\{|[[\]()|}]|[^\s[\](){}|]+/g;
const CLOSING = ['|', ']', ')', '}'];
const DAMAGE_ODDS = 6;

function compileSequence(tokens: string[]): Writer {
  const writers: Writer[] = [];
  while (tokens.length > 0 && !CLOSING.includes(tokens[0])) writers.push(compileItem(tokens));
  return (draft) => writers.forEach((write) => write(draft));
}

function compileItem(tokens: string[]): Writer {
  const token = tokens.shift() as string;
  if (!/[[({]$/.test(token)) return (draft) => draft.args.push(VOCABULARY[token]?.(draft) ?? token);
  const choices = [compileSequence(tokens)];
  while (tokens.shift() === '|') choices.push(compileSequence(tokens));
  return (draft) => {
    const { random } = draft;
    if (token === '{' || token === '#{') draft.repeats = 1 + random.below(random.below(8) > 0 ? 3 : 12);
    if (token === '#{') draft.args.push(String(draft.repeats));
    const times = token === '(' ? 1 : token === '[' ? Number(random.below(5) < 2) : draft.repeats;
    for (let time = 0; time < times; time++) random.pick(choices)(draft);
  };
}

function compile(templates: string): Writer[] {
  return templates
    .trim()
    .split('\n')
    .flatMap((line) => {
      const tokens = [...(line.match(TOKEN) ?? [])];
      const weight = /^\d/.test(tokens[0]) ? Number(tokens.shift()) : 1;
      return Array<Writer>(weight).fill(compileSequence(tokens));
    });
}

const KEY_WRITERS = compile(KEY_TEMPLATES);
const TYPE_WRITERS = Object.values(TEMPLATES_BY_TYPE).map(compile);

/** One slip of the kind that people and programs make. */
function damage(draft: Draft): void {
  const { args, random } = draft;
  const at = 1 + random.below(args.length - 1);
  const slips = [
    () => args.splice(at, 1),
    () => args.splice(at),
    () => args.splice(at, 1, STRAY_WORD(draft)),
    () => args.splice(at, 1, STRAY_WORD(draft)),
    () => args.splice(at + 1, 0, STRAY_WORD(draft)),
    () => args.push(...args.slice(at, at + 1 + random.below(2))),
    () => args.push(...args.splice(at, 1 + random.below(2))),
    () => args.splice(0, args.length, ...args.map((arg) => arg.toLowerCase())),
  ];
  random.pick(slips)();
}

/** Each episode dwells on one or two types, so that their values grow and change encoding. */
export function generateEpisode(seed: number, index: number, commandCount: number): Episode {
  const random = new Random(`verify/${seed}/${index}`);
  const types = [TYPE_WRITERS[index % TYPE_WRITERS.length], random.pick(TYPE_WRITERS)];
  const draft: Draft = { random, keys: ['s1'], clock: 1, args: [], repeats: 0 };
  const commands: Bytes[][] = [];
  while (commands.length < commandCount) {
    draft.args = [];
    random.pick(random.below(8) === 0 ? KEY_WRITERS : types[Number(random.below(5) === 0)])(draft);
    for (let odds = DAMAGE_ODDS; random.below(odds) === 0; odds = 4) damage(draft);
    if (isRepeatable(draft.args)) commands.push(draft.args);
  }
  commands.push(...closingCommands(draft.keys));
  return { protocol: random.pick([2, 3] as const), isCramped: random.below(2) === 0, commands };
}
