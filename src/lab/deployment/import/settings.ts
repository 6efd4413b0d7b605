import { fromText, toText } from '../../../sim/bytes.ts';
import { wordsOfLine } from '../../../redis/config/file.ts';
import { directiveNamed } from './directive-names.ts';
import type { Line } from './files.ts';
import type { Setting } from './instance.ts';
import type { Place } from './report.ts';

const DEEPEST_INCLUDE = 4;

/** The lines of an included file, if it was given. */
export type Includer = (path: string, place: Place) => Line[] | undefined;

export function settingOf({ file, line }: Place, words: readonly string[]): Setting {
  const nameLength = words[0].toLowerCase() === 'sentinel' ? 2 : 1;
  const spelling = words.slice(0, nameLength).join(' ').toLowerCase();
  const name = directiveNamed(spelling) ?? spelling.replace('known-slave', 'known-replica');
  return { file, line, name, spelling, values: words.slice(nameLength) };
}

export function settingsIn(lines: readonly Line[], include: Includer, depth = 0): Setting[] {
  return lines.flatMap((line): Setting[] => {
    const words = wordsOfLine(fromText(line.text.replaceAll('\u00a0', ' ')))?.map(toText);
    if (!words) return [{ ...settingOf(line, line.text.trim().split(/\s+/)), isUnbalanced: true }];
    if (words.length === 0) return [];
    const setting = settingOf(line, words);
    if (setting.name !== 'include' || words.length !== 2) return [setting];
    if (depth >= DEEPEST_INCLUDE) return [];
    return settingsIn(include(words[1], line) ?? [], include, depth + 1).map(asIncluded);
  });
}

/** A promoted replica saves its role by dropping `replicaof`. It cannot drop an included one, which thus acts as a flag does. */
function asIncluded(setting: Setting): Setting {
  const outlastsPromotion = setting.name === 'replicaof' && setting.values[0]?.toLowerCase() !== 'no';
  return { ...setting, isIncluded: true, ...(outlastsPromotion && { isFlag: true }) };
}

/** `--name value…`, as redis-server reads its arguments. */
export function settingsOfOptions(args: readonly string[], place: Place): Setting[] {
  const options: string[][] = [];
  for (const arg of args) {
    const last = options.at(-1);
    // A value may itself begin with two dashes.
    const awaitsValue = last?.length === 1 && !/^(save|sentinel)$/.test(last[0]);
    if (arg.startsWith('--') && !awaitsValue)
      options.push(
        arg
          .slice(2)
          .split(/\s+/)
          .map((word) => word.replace(/^(""|'')$/, '')),
      );
    else if (options.length === 0 || /^-?[\u2010-\u2015]/.test(arg)) options.push([arg]);
    else last?.push(arg);
  }
  return options.map((words) => ({
    ...settingOf(place, words.join() === 'save' ? ['save', ''] : words),
    isFlag: true,
  }));
}

const SECRET = /pass|auth$|^((master|primary)user|user|aclfile|sentinel (auth|sentinel)-user)$/;

export function isSecret({ name }: Setting): boolean {
  return SECRET.test(name);
}

/** As a report may show it. Whatever is not understood may hold a password, and is left out. */
export function spelt(setting: Setting, valueCount = Infinity): string {
  const { name, spelling, values } = setting;
  const count = isSecret(setting) ? 0 : Math.min(valueCount, name.endsWith('rename-command') ? 1 : Infinity);
  const shown = values.slice(0, count).map((value) => value || '""');
  const head = spelling.replace(/(pass|auth)[^\s-]+.*|[=:"'].*/, '$1…');
  return [head, ...shown, ...(values.length > count ? ['…'] : [])].join(' ');
}
