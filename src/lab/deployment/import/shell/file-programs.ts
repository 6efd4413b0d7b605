import { baseOf } from '../files.ts';
import { isKnown } from '../variables.ts';
import { type Call, NotFollowed, type Program, type Status, statusOf } from './program.ts';
import { append } from './text.ts';

/** A mode that lets everyone write. */
export const OPEN_MODE = /^[0-7]{2,3}[2367]$|[ao][a-z]*[+=][rxX]*w/;

function copy(call: Call, removesSource: boolean): Status {
  const { shell } = call;
  const { files } = shell.system;
  const { flags, operands } = call.options('afnprRv', NotFollowed);
  if (!isKnown(...operands) || operands.length < 2) throw new NotFollowed();
  const target = shell.pathOf(operands.at(-1) as string);
  const isIntoFolder = files.kindOf(target) === 'folder' || /\/\.?$/.test(operands.at(-1) as string);
  let isDone = true;
  for (const operand of operands.slice(0, -1)) {
    const source = shell.pathOf(operand);
    const destination = isIntoFolder && !operand.endsWith('/.') ? `${target}/${baseOf(source)}` : target;
    const isFolder = files.kindOf(source) === 'folder';
    for (const path of isFolder ? files.filesUnder(source) : [source]) {
      const [text, copied] = [shell.read(path), destination + path.slice(source.length)];
      if (isFolder) files.makeFolder(copied.replace(/\/[^/]*$/, ''), shell.user);
      if (flags.has('n') && files.kindOf(copied) === 'file') continue;
      isDone &&= text !== undefined && shell.write(copied, text, removesSource);
      if (isDone && removesSource) files.remove(path);
    }
  }
  return statusOf(isDone);
}

function rm(call: Call): Status {
  const { shell } = call;
  const { operands } = call.options('frRv', NotFollowed);
  if (!isKnown(...operands)) throw new NotFollowed();
  const paths = operands
    .map((path) => shell.pathOf(path))
    .flatMap((path) => [path, ...shell.system.files.filesUnder(path)]);
  if (shell.flow.isGuess) shell.spoil(paths);
  else for (const path of paths) shell.system.files.remove(path);
  return 0;
}

function tee(call: Call): Status {
  const { flags, operands } = call.options('a', NotFollowed);
  const text = call.read([]) ?? [];
  const isWritten = (path: string): boolean =>
    call.shell.write(path, append([...((flags.has('a') && call.shell.read(path)) || [])], text));
  call.print(text);
  return statusOf(operands.every(isWritten));
}

function allow(call: Call, userOf: (first: string) => string | undefined): Status {
  const [first = '', ...paths] = call.args.filter((arg) => !/^-[-Rvfh]/.test(arg));
  const [user, isRecursive] = [userOf(first), call.args.some((arg) => /^-\w*R|^--recursive/.test(arg))];
  if (user)
    for (const path of paths) call.shell.system.files.allow(call.shell.pathOf(path), user, isRecursive);
  return 0;
}

function mkdir(call: Call): Status {
  const { shell } = call;
  const { flags, operands } = call.options('pvm:', NotFollowed);
  const paths = operands.map((path) => shell.pathOf(path));
  const isRefused = !flags.has('p') && paths.some((path) => shell.system.files.kindOf(path) === 'folder');
  for (const path of paths)
    shell.system.files.makeFolder(path, OPEN_MODE.test(flags.get('m')?.[0] ?? '') ? '*' : shell.user);
  return statusOf(!isRefused);
}

/** Only to hand a folder over, as the official entry script does. */
function find({ shell, args }: Call): Status {
  const at = args.indexOf('chown');
  if (at < 0) throw new NotFollowed();
  shell.system.files.allow(shell.pathOf(args[0]), args[at + 1].split(':')[0], true);
  return 0;
}

export const FILE_PROGRAMS: Record<string, Program> = {
  cp: (call) => copy(call, false),
  mv: (call) => copy(call, true),
  chown: (call) => allow(call, (owner) => owner.split(/[:.]/)[0]),
  chmod: (call) => allow(call, (mode) => (OPEN_MODE.test(mode) ? '*' : undefined)),
  rm,
  tee,
  find,
  mkdir,
  touch: ({ shell, args }) =>
    statusOf(
      args.every(
        (path) => shell.system.files.kindOf(shell.pathOf(path)) !== 'absent' || shell.write(path, []),
      ),
    ),
  mktemp(call) {
    const path = `/tmp/tmp.${call.place.line}`;
    if (call.args.includes('-d')) call.shell.system.files.makeFolder(path, call.shell.user);
    return call.print(`${path}\n`);
  },
};
