import { FILE_PROGRAMS } from './file-programs.ts';
import { FILTERS, tail } from './filters.ts';
import { Jump } from './flow.ts';
import { NETWORK_PROGRAMS } from './network-programs.ts';
import { readOptions } from './options.ts';
import { type Call, NotFollowed, type Program, type Status, statusOf, UnknownOutput } from './program.ts';
import type { Dialect } from './system.ts';
import { textAt } from './text.ts';

/** They change nothing that Redis depends on, and what they print is not known. */
const ONLOOKERS =
  'date ls ps df du free uname stat pgrep netstat ss nproc printenv clear sync sysctl tput logger readlink realpath jq';
const LONG_SLEEP_SECONDS = 3600;

export function stay({ place }: Call): never {
  throw new Jump('stay', 0, place);
}

function shellOf(dialect?: Dialect): Program {
  return (call) => {
    const { shell, streams, place, name } = call;
    const { options, operands } = readOptions(call.args);
    const [first, ...rest] = operands;
    // With nothing to run, it waits at its prompt.
    if (first === undefined && !streams.input) stay(call);
    const isInline = options.has('c');
    const text = isInline ? textAt(place, first) : call.read(first === undefined ? [] : [first]);
    const words = isInline ? (rest.length > 0 ? rest : [name]) : [first ?? name, ...rest];
    return text ? shell.launch(text, dialect ?? shell.system.dialect, words, streams, options) : 127;
  };
}

/** Starts the rest of its words, after its options and so many operands of its own. */
function wrapper(ownCount: number): Program {
  return (call) =>
    call.start(call.args.slice(call.args.findIndex((arg) => !arg.startsWith('-'))).slice(ownCount));
}

function asUser(call: Call, user: string, words: readonly string[]): Status {
  return call.start(words, Object.assign(call.shell.child(), { user: user.split(':')[0] }));
}

function env(call: Call): Status {
  const shell = call.shell.child();
  const count = call.args.findIndex((arg) => !/^\w+=/.test(arg));
  if (count < 0) throw new UnknownOutput();
  for (const [name, ...value] of call.args.slice(0, count).map((arg) => arg.split('=')))
    shell.export(name, value.join('='));
  return call.start(call.args.slice(count), shell);
}

function id(call: Call): Status {
  if (call.args.join() !== '-u') throw new UnknownOutput();
  return call.print(`${call.shell.user.replace(/^root$/, '0').replace(/^\D.*/, '999')}\n`);
}

function look(call: Call): Status {
  call.print(`${call.shell.system.unknownOutput()}\n`);
  return call.name === 'pgrep' ? undefined : 0;
}

function which(call: Call, name = ''): Status {
  const isThere = call.shell.system.hasProgram(name);
  if (isThere !== false) call.print(`${isThere ? '/usr/bin' : call.shell.system.unknownOutput()}/${name}\n`);
  return statusOf(isThere);
}

function xargs(call: Call): Status {
  const count = [...call.args, ''].findIndex(
    (arg, index) => !arg.startsWith('-') && !/^-[In]$/.test(call.args[index - 1] ?? ''),
  );
  const { flags } = call.with(call.args.slice(0, count)).options('rI:n:', NotFollowed);
  const command = count < call.args.length ? call.args.slice(count) : ['echo'];
  const lines = call.knownLines([]).map(({ text }) => text.trim());
  const words = lines.flatMap((line) => line.split(/\s+/).filter(Boolean));
  const [mark, most] = [flags.get('I')?.[0], Number(flags.get('n')?.[0]) || words.length || 1];
  const commands = mark
    ? lines.filter(Boolean).map((line) => command.map((word) => word.replaceAll(mark, () => line)))
    : Array.from({ length: Math.ceil(words.length / most) || Number(!flags.has('r')) }, (_, index) => [
        ...command,
        ...words.slice(index * most, (index + 1) * most),
      ]);
  const streams = { input: undefined, output: call.streams.output };
  const statuses = commands.map((each) => call.shell.start(each, streams, call.place));
  return statuses.includes(undefined) ? undefined : statusOf(!statuses.some(Boolean));
}

export const UTILITIES = new Map<string, Program>(
  Object.entries({
    ...FILTERS,
    ...FILE_PROGRAMS,
    ...NETWORK_PROGRAMS,
    ...Object.fromEntries(ONLOOKERS.split(' ').map((name) => [name, look])),
    sh: shellOf(),
    ash: shellOf('ash'),
    dash: shellOf('dash'),
    bash: shellOf('bash'),
    tini: wrapper(0),
    'dumb-init': wrapper(0),
    nohup: wrapper(0),
    sudo: wrapper(0),
    timeout: wrapper(1),
    gosu: (call) => asUser(call, call.args[0] ?? '', call.args.slice(1)),
    'su-exec': (call) => asUser(call, call.args[0] ?? '', call.args.slice(1)),
    command: (call) =>
      /^-[vV]$/.test(call.args[0] ?? '') ? which(call, call.args[1]) : call.start(call.args),
    env,
    id,
    xargs,
    which: (call) => which(call, call.args[0]),
    whoami: (call) => call.print(`${call.shell.user}\n`),
    sleep: (call) =>
      /^inf|\d[dh]$/.test(call.args[0] ?? '') || Number(call.args[0]) >= LONG_SLEEP_SECONDS ? stay(call) : 0,
    tail: (call) => (call.args.some((arg) => /^-\w*f/i.test(arg)) ? stay(call) : tail(call)),
  } satisfies Record<string, Program>),
);
