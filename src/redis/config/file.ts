import type { Bytes } from '../../sim/bytes.ts';
import { splitWords } from '../protocol/quoting.ts';
import { type Config, directiveOf } from './config.ts';
import { type ConfigValues, directiveNamed, type DirectiveName } from './directives.ts';
import { ConfigError } from './kinds.ts';

export interface ConfigProblem {
  /** From 1. Absent when no single line is to blame. */
  lineNumber?: number;
  line?: Bytes;
  message: string;
}

/** The words of a line: none for a blank line or a comment, undefined for unbalanced quotes. */
export function wordsOfLine(line: Bytes): Bytes[] | undefined {
  return /^[ \t\r]*#/.test(line) ? [] : splitWords(line);
}

/** Applies a redis.conf, and stops at the first line that Redis would refuse to start with. */
export function readConfigFile(config: Config, content: Bytes): ConfigProblem | undefined {
  const seen = new Set<DirectiveName>();
  const lines = content.split('\n').map((line, index) => {
    const words = wordsOfLine(line);
    const pass = config.sections.get(words?.[0]?.toLowerCase() ?? '')?.passOf?.(words?.slice(1) ?? []) ?? 0;
    return { lineNumber: index + 1, line, words, pass };
  });
  for (const { lineNumber, line, words } of lines.sort((a, b) => a.pass - b.pass)) {
    const message = refusalOf(() => applyLine(config, words, seen));
    if (message) return { lineNumber, line: line.trim(), message };
  }
  const message = refusalOf(() => config.sections.forEach((section) => section.finish?.()));
  return message ? { message } : undefined;
}

function applyLine(config: Config, words: Bytes[] | undefined, seen: Set<DirectiveName>): void {
  if (!words) throw new ConfigError('Unbalanced quotes in configuration line');
  if (words.length === 0) return;
  const [spelling, ...values] = words;
  const section = config.sections.get(spelling.toLowerCase());
  if (section) return section.read(values);
  const name = directiveNamed(spelling);
  if (!name) throw new ConfigError('Bad directive or wrong number of arguments');
  const value = directiveOf(name).parse(values, seen.has(name) ? config.values[name] : undefined);
  config.set(name, value as ConfigValues[typeof name]);
  seen.add(name);
}

export function refusalOf(attempt: () => void): string | undefined {
  try {
    attempt();
    return undefined;
  } catch (error) {
    if (error instanceof ConfigError) return error.message;
    throw error;
  }
}
