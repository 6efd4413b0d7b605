import { createReadStream } from 'node:fs';
import type { Readable } from 'node:stream';
import { InvalidArgumentError, Option } from 'commander';
import { ENGINE_NAMES } from '../shared/engines.ts';
import { LIMITS } from '../lab/limits.ts';
import { isLink } from '../lab/scenario/link.ts';
import { InputError, refuse } from '../lab/scenario/problems.ts';
import { type ReadingOptions, readScenario, scenarioTextOf } from '../lab/scenario/read.ts';
import type { Scenario } from '../lab/scenario/schema.ts';
import { CHALLENGE_IDS, challengeSource } from '../lessons/challenges.ts';
import { LESSON_IDS, lessonSource } from '../lessons/course.ts';

/** Stops reading once it has more than `mostBytes`: a pipe does not tell its size, and may never end. */
export async function headOf(source: Readable, mostBytes: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let sizeBytes = 0;
  for await (const chunk of source as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    if ((sizeBytes += chunk.length) > mostBytes) break;
  }
  return Buffer.concat(chunks);
}

/** The text of a scenario file, a lesson or a challenge, not yet checked. A link stays as it is. */
export async function scenarioTextFrom(path: string): Promise<string> {
  if (isLink(path)) return path;
  if (LESSON_IDS.includes(path)) return lessonSource(path);
  if (CHALLENGE_IDS.includes(path)) return challengeSource(path);
  return namingFile(path, async () => scenarioTextOf(await headOf(createReadStream(path), LIMITS.fileBytes)));
}

export async function scenarioFrom(path: string, options?: ReadingOptions): Promise<Scenario> {
  const text = await scenarioTextFrom(path);
  const read = (): Promise<Scenario> => readScenario(text, options);
  return isLink(path) ? read() : namingFile(path, read);
}

/** Puts the path before each line of a refusal. */
async function namingFile<T>(path: string, read: () => Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT') refuse(`${path}: no such file or lesson`);
    if (code === undefined && !(error instanceof InputError)) throw error;
    refuse(message.replace(/^/gm, () => `${path}: `));
  }
}

export function engineOption(): Option {
  return new Option('--engine <name>', "in place of the topology's engine").choices(ENGINE_NAMES);
}

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Expected a whole number from ${min} to ${max}.`);
  };
}

/** Reads a list such as `kill,cut`, and gives it in the order of `choices`. Words among `ignored` are passed over. */
export function someOf<T extends string>(
  choices: readonly T[],
  ignored: readonly string[] = [],
): (text: string) => readonly T[] {
  return (text) => {
    const words = new Set(text.split(/[\s,]+/).filter((word) => word !== '' && !ignored.includes(word)));
    const chosen = choices.filter((choice) => words.has(choice));
    if (chosen.length > 0 && chosen.length === words.size) return chosen;
    throw new InvalidArgumentError(`Expected some of ${choices.join(', ')}, with commas between them.`);
  };
}

export const portNumber = wholeNumber(1, 65535);
export const seedNumber = wholeNumber(0, Number.MAX_SAFE_INTEGER);

export function seedRange(text: string): [first: number, last: number] {
  const [, first, last] = /^(\d+)\.\.(\d+)$/.exec(text) ?? [];
  const count = Number(last) - Number(first) + 1;
  if (count >= 1 && count <= LIMITS.seeds) return [seedNumber(first), seedNumber(last)];
  const most = LIMITS.seeds.toLocaleString('en');
  throw new InvalidArgumentError(`Expected a range such as 1..200, of at most ${most} seeds.`);
}
