import { readFile, stat } from 'node:fs/promises';
import { InvalidArgumentError } from 'commander';
import { LIMITS } from '../lab/limits.ts';
import { isLink } from '../lab/scenario/link.ts';
import { InputError } from '../lab/scenario/problems.ts';
import { readScenario } from '../lab/scenario/read.ts';
import type { Scenario } from '../lab/scenario/schema.ts';
import { LESSON_IDS, lessonSource } from '../lessons/course.ts';

/** UTF-8 spends at most three bytes on a UTF-16 unit. */
const LARGEST_FILE_BYTES = 3 * LIMITS.scenarioCharacters;

export function refuse(message: string): never {
  throw new InputError([{ path: [], message }]);
}

export async function scenarioFrom(path: string): Promise<Scenario> {
  if (isLink(path)) return readScenario(path);
  if (LESSON_IDS.includes(path)) return readScenario(await lessonSource(path));
  try {
    if ((await stat(path)).size > LARGEST_FILE_BYTES) refuse('the file is too large to be a scenario');
    return await readScenario(new TextDecoder('utf-8', { fatal: true }).decode(await readFile(path)));
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT') refuse(`${path}: no such file or lesson`);
    if (code === 'ERR_ENCODING_INVALID_ENCODED_DATA') refuse(`${path}: not UTF-8 text; save it as UTF-8`);
    if (code === undefined && !(error instanceof InputError)) throw error;
    refuse(message.replace(/^/gm, `${path}: `));
  }
}

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Expected a whole number from ${min} to ${max}.`);
  };
}

export const portNumber = wholeNumber(1, 65535);
