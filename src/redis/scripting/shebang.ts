import type { Bytes } from '../../sim/bytes.ts';
import { Flag } from '../commands/command.ts';
import { splitWords } from '../protocol/quoting.ts';
import { ReplyError } from '../protocol/reply.ts';

export const SCRIPT_FLAGS = [
  'no-writes',
  'allow-oom',
  'allow-stale',
  'no-cluster',
  'allow-cross-slot-keys',
] as const;
export type ScriptFlagName = (typeof SCRIPT_FLAGS)[number];
/** Undefined for a script without a shebang, which is judged command by command instead. */
export type ScriptFlags = ReadonlySet<ScriptFlagName> | undefined;

export const NAME_RULE =
  'Library names can only contain letters, numbers, or underscores(_) and must be at least one character long';

export function isValidName(name: Bytes): boolean {
  return /^\w+$/.test(name);
}

function refuse(problem: string): never {
  throw new ReplyError(`ERR ${problem}`);
}

/** The body keeps the line break, so that line numbers stay right. */
function splitShebang(
  source: Bytes,
  withoutBreak: string,
  unreadable: string,
): { words: Bytes[]; body: Bytes } {
  const lineEnd = source.indexOf('\n');
  if (lineEnd < 0) refuse(withoutBreak);
  return { words: splitWords(source.slice(0, lineEnd)) ?? refuse(unreadable), body: source.slice(lineEnd) };
}

export function parseScript(source: Bytes): { flags: ScriptFlags; body: Bytes } {
  if (!source.startsWith('#!')) return { flags: undefined, body: source };
  const { words, body } = splitShebang(source, 'Invalid script shebang', 'Invalid engine in script shebang');
  if (words[0] !== '#!lua') refuse(`Unexpected engine in script shebang: ${words[0]}`);
  const flags = words.slice(1).flatMap((option) => {
    if (!option.startsWith('flags=')) refuse(`Unknown lua shebang option: ${option}`);
    const names = option === 'flags=' ? [] : option.slice('flags='.length).split(',');
    return names.map(
      (name) =>
        SCRIPT_FLAGS.find((flag) => flag === name) ?? refuse(`Unexpected flag in script shebang: ${name}`),
    );
  });
  return { flags: new Set(flags), body };
}

export function parseLibrary(source: Bytes): { name: Bytes; body: Bytes } {
  if (!source.startsWith('#!')) refuse('Missing library metadata');
  const { words, body } = splitShebang(source, 'Invalid library metadata', 'Invalid library metadata');
  let name: Bytes | undefined;
  for (const option of words.slice(1)) {
    if (!/^name=/i.test(option)) refuse(`Invalid metadata value given: ${option}`);
    if (name !== undefined) refuse('Invalid metadata value, name argument was given multiple times');
    name = option.slice('name='.length);
  }
  if (name === undefined) refuse('Library name was not given');
  if (!isValidName(name)) refuse(NAME_RULE);
  if (words[0].toLowerCase() !== '#!lua') refuse(`Engine '${words[0].slice(2)}' not found`);
  return { name, body };
}

/** What the gates are to judge a call by: a script that declares flags answers for what it will do. */
export function commandFlagsFor(flags: ScriptFlags, ownFlags: number): number {
  if (!flags) return ownFlags;
  const writing = flags.has('no-writes') ? 0 : Flag.write | (flags.has('allow-oom') ? 0 : Flag.denyoom);
  return (
    (ownFlags & ~(Flag.stale | Flag.may_replicate)) | writing | (flags.has('allow-stale') ? Flag.stale : 0)
  );
}
