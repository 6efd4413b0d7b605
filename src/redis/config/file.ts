import type { Bytes } from '../../sim/bytes.ts';
import type { Files } from '../../sim/host.ts';
import { matchesGlob } from '../protocol/glob.ts';
import { splitWords } from '../protocol/quoting.ts';
import type { Config } from './config.ts';
import { ConfigError, refusalOf } from './kinds.ts';

export interface ConfigProblem {
  /** From 1. Absent when no single line is to blame. */
  lineNumber?: number;
  line?: Bytes;
  message: string;
}

interface Line {
  lineNumber: number;
  line: Bytes;
  words: Bytes[];
  /** Why it could not even be split, or the file that it includes be read. */
  problem?: string;
}

type Includable = Pick<Files, 'read' | 'list'>;

export const BAD_DIRECTIVE = 'Bad directive or wrong number of arguments';
export const NO_MODULES = 'Modules are native code, which Redscope cannot load';
const NO_FILES: Includable = { read: () => undefined, list: () => [] };

/** As any editor may have saved them: with a byte order mark, and any line ending. */
export function splitLines(content: Bytes): Bytes[] {
  return content.replace(/^\xef\xbb\xbf/, '').split(/\r\n?|\n/);
}

/** The words of a line: none for a blank line or a comment, undefined for unbalanced quotes. */
export function wordsOfLine(line: Bytes): Bytes[] | undefined {
  return /^[ \t\r]*#/.test(line) ? [] : splitWords(line);
}

/** Applies a redis.conf, and stops at the first line that Redis would refuse to start with. */
export function readConfigFile(config: Config, content: Bytes, files = NO_FILES): ConfigProblem | undefined {
  if (/^(\xff\xfe|\xfe\xff)/.test(content)) return { message: 'The file is UTF-16: save it as UTF-8' };
  const seen = new Set<string>();
  const passOf = ({ words: [first = '', ...rest] }: Line): number =>
    config.sections.get(first.toLowerCase())?.passOf?.(rest) ?? 0;
  const lines = expand(config, content, files, [config.fileName ?? '']).sort((a, b) => passOf(a) - passOf(b));
  for (const { lineNumber, line, words, problem } of lines) {
    const message = problem ?? refusalOf(() => applyLine(config, words, seen));
    if (message) return { lineNumber, line: line.trim(), message };
  }
  const message = refusalOf(() => finish(config));
  return message ? { message } : undefined;
}

/** The lines that say something, with those of included files in their place. */
function expand(config: Config, content: Bytes, files: Includable, openNames: readonly string[]): Line[] {
  return splitLines(content).flatMap((line, index): Line[] => {
    const words = wordsOfLine(line);
    const own = { lineNumber: index + 1, line, words: words ?? [] };
    if (!words) return [{ ...own, problem: 'Unbalanced quotes in configuration line' }];
    if (words.length !== 2 || words[0].toLowerCase() !== 'include') return words.length > 0 ? [own] : [];
    const path = config.fileAt(words[1]);
    const names = /[*?[]/.test(path) ? files.list().filter((name) => matchesGlob(path, name)) : [path];
    return names.flatMap((name) => {
      const included = files.read(name);
      const isCycle = openNames.includes(name);
      if (included !== undefined && !isCycle) return expand(config, included, files, [...openNames, name]);
      const reason = isCycle ? 'It includes itself' : 'No such file or directory';
      return [{ ...own, problem: `Fatal error, can't open config file '${words[1]}': ${reason}` }];
    });
  });
}

function applyLine(config: Config, [first, ...values]: Bytes[], seen: Set<string>): void {
  const spelling = first.toLowerCase();
  const section = config.sections.get(spelling);
  if (section) return section.read(values);
  const name = config.directives.nameOf(spelling);
  if (!name) return refuseUnlessRetired(config, spelling, values.length);
  // A list may stand in one pair of quotes: `save "3600 1"`.
  const isQuotedList = config.directives.get(name).hasWords && values.length === 1 && values[0] !== '';
  config.read(name, isQuotedList ? (splitWords(values[0]) ?? []) : values, seen.has(name));
  seen.add(name);
}

function refuseUnlessRetired(config: Config, spelling: string, valueCount: number): void {
  if (config.directives.isRetired(spelling) && valueCount === 1) return;
  if (spelling === 'sentinel') throw new ConfigError('sentinel directive while not in sentinel mode');
  const isForModule = (spelling === 'loadmodule' || spelling.includes('.')) && valueCount > 0;
  throw new ConfigError(isForModule ? NO_MODULES : BAD_DIRECTIVE);
}

function finish(config: Config): void {
  if (config.values['cluster-enabled'] && config.values.replicaof) {
    throw new ConfigError('replicaof directive not allowed in cluster mode');
  }
  for (const section of config.sections.values()) section.finish?.();
}
