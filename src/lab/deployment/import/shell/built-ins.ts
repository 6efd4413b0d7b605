import { isKnown } from '../variables.ts';
import { test } from './conditions.ts';
import { Jump } from './flow.ts';
import { formatted } from './format.ts';
import { readOptions } from './options.ts';
import { type Call, NotFollowed, type Program, type Status } from './program.ts';
import { textAt, withEscapes } from './text.ts';

const succeed: Program = () => 0;

function echo(call: Call): Status {
  const isDash = call.shell.dialect === 'dash';
  // Dash takes no option but -n, and always turns \n into a line end.
  const count = [...call.args, ''].findIndex((arg) => !(isDash ? /^-n$/ : /^-[neE]+$/).test(arg));
  const [options, content] = [call.args.slice(0, count).join(''), call.args.slice(count).join(' ')];
  const text = isDash || options.includes('e') ? withEscapes(content) : content;
  return call.print(options.includes('n') ? text : `${text}\n`);
}

function printf(call: Call): Status {
  const [format = '', ...values] = call.args.filter((arg, index) => index > 0 || arg !== '--');
  if (format === '-v') throw new NotFollowed();
  do call.print(formatted(withEscapes(format), values));
  while (values.length > 0 && format.replaceAll('%%', '').includes('%'));
  return 0;
}

function set({ shell, args }: Call): Status {
  const { options, operands } = readOptions(args, shell.options);
  // Some releases of dash know this option, and the others exit.
  if (shell.dialect === 'dash' && options.has('pipefail')) throw new NotFollowed();
  shell.options = options;
  if (operands.length > 0 || args.at(-1) === '--') shell.args = operands;
  return 0;
}

function read(call: Call): Status {
  const { shell, streams } = call;
  const { flags, operands } = call.options('ra:p:', NotFollowed);
  const line = streams.input ? streams.input.shift()?.text : shell.system.unknownOutput();
  const fields = (line ?? '').split(shell.separators).filter(Boolean);
  for (const array of flags.get('a') ?? []) shell.set(array, ...fields);
  for (const [index, name] of operands.entries()) {
    const value =
      index === operands.length - 1
        ? fields.slice(index).join(shell.get('IFS')?.[0] ?? ' ')
        : (fields[index] ?? '');
    shell.set(name, isKnown(line ?? '') ? value : shell.system.unknownOutput());
  }
  return isKnown(line ?? '') ? Number(!streams.input?.length) : undefined;
}

function source(call: Call): Status {
  const { shell, streams } = call;
  const text = call.read(call.args.slice(0, 1));
  return text ? shell.flow.until('return', shell, () => shell.follow(text, streams)) : 1;
}

/** `export NAME=value` has been assigned by the time that this runs. */
function exportNames({ shell, args }: Call): Status {
  for (const [name, ...value] of args.map((arg) => arg.split('='))) {
    if (!isKnown(name)) throw new NotFollowed();
    if (value.length > 0) shell.set(name, value.join('='));
    shell.exported.add(name);
  }
  return 0;
}

function statusGiven({ shell, args: [given] }: Call): Status {
  return given === undefined ? shell.lastStatus : isKnown(given) ? Number(given) : undefined;
}

function leaveLoop(kind: 'break' | 'continue'): Program {
  return ({ args, place }) => {
    throw args.length > 0 ? new NotFollowed() : new Jump(kind, 0, place);
  };
}

export const BUILT_INS = new Map<string, Program>(
  Object.entries({
    ':': succeed,
    true: succeed,
    false: () => 1,
    local: succeed,
    declare: succeed,
    readonly: succeed,
    trap: succeed,
    ulimit: succeed,
    umask: succeed,
    shopt: succeed,
    disown: succeed,
    echo,
    printf,
    set,
    read,
    source,
    '.': source,
    export: exportNames,
    test: ({ shell, args }) => test(args, shell),
    '[': ({ shell, args }) => test(args.slice(0, -1), shell),
    break: leaveLoop('break'),
    continue: leaveLoop('continue'),
    exit: (call) => call.shell.exit(statusGiven(call)),
    eval: ({ shell, args, streams, place }) => shell.follow(textAt(place, args.join(' ')), streams),
    pwd: (call) => call.print(`${call.shell.get('PWD')}\n`),
    return(call) {
      throw new Jump('return', statusGiven(call), call.place);
    },
    exec(call) {
      if (call.args.length === 0) return 0;
      throw new Jump('exit', call.start(call.args), call.place);
    },
    cd({ shell, args: [folder = '/'] }) {
      if (shell.system.files.kindOf(shell.pathOf(folder)) === 'absent') return 1;
      shell.folder = shell.pathOf(folder);
      return 0;
    },
    shift({ shell, args: [count = '1'] }) {
      shell.args = shell.args.slice(Number(count));
      return 0;
    },
    unset({ shell, args }) {
      for (const name of args) shell.variables.delete(name);
      return 0;
    },
  } satisfies Record<string, Program>),
);
