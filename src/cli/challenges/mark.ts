import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { ANSWER_TOO_LONG, LARGEST_ANSWER_BYTES } from '../../shared/challenges.ts';
import type { SeedVerdict } from '../../lab/challenge/judge.ts';
import { type ChallengeScenario, seedsOf } from '../../lab/challenge/schema.ts';
import { InputError } from '../../lab/scenario/problems.ts';
import { headOf } from '../inputs.ts';
import type { Thread } from '../threads/thread.ts';

export interface Mark {
  answer: string;
  /** `refused`: it was not run. `unfinished`: its run was given up. */
  result: 'passed' | 'failed' | 'refused' | 'unfinished';
  verdicts: SeedVerdict[];
  /** Why it was refused or given up. */
  reason?: string;
}

/** A pipe could keep its reader waiting for ever, so it is read only if the shell has made it. */
async function bytesOf(path: string): Promise<Buffer> {
  if (!(await stat(path)).isFile() && !path.startsWith('/dev/')) throw new Error('this is not a plain file');
  return headOf(createReadStream(path), LARGEST_ANSWER_BYTES);
}

/** In a thread, which can be ended at any point, whatever the answer makes it do. */
export async function mark(answer: string, given: ChallengeScenario, thread: Thread): Promise<Mark> {
  const verdicts: SeedVerdict[] = [];
  const ended = (result: Mark['result'], reason?: string): Mark => ({ answer, result, verdicts, reason });
  const bytes = await bytesOf(answer).catch(({ code, message }: NodeJS.ErrnoException) =>
    code === 'ENOENT' ? 'no such file' : message,
  );
  if (typeof bytes === 'string') return ended('refused', bytes);
  if (bytes.length === 0) return ended('refused', 'the file is empty; an answer that changes nothing is {}');
  if (bytes.length > LARGEST_ANSWER_BYTES) return ended('refused', ANSWER_TOO_LONG);
  try {
    const scenario = await thread.do('readAnswer', given, bytes);
    for (const seed of seedsOf(given.challenge)) {
      const verdict = await thread.do('judgeSeed', scenario, seed);
      verdicts.push(verdict);
      if (verdict.findings.length === 0) return ended('unfinished', verdict.failures[0]);
    }
    return ended(verdicts.every(({ passed }) => passed) ? 'passed' : 'failed');
  } catch (error) {
    const { name, message } = error as Error;
    if (error instanceof InputError) return ended('refused', message);
    const tooSlow = `one seed took longer than ${thread.limits.secondsPerJob} s; --timeout allows more`;
    return ended('unfinished', name === 'AbortError' ? tooSlow : `its run could not go on: ${message}`);
  }
}
