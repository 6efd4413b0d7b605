import { readdir, stat } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import type { Command } from 'commander';
import { SECONDS_PER_SEED } from '../../shared/challenges.ts';
import { inOrder } from '../../shared/lanes.ts';
import { inNaturalOrder } from '../../shared/natural-order.ts';
import { refuse } from '../../lab/scenario/problems.ts';
import { scenarioFrom, wholeNumber } from '../inputs.ts';
import { withThreads } from '../threads/thread.ts';
import { type Mark, mark as markAnswer } from './mark.ts';
import { CSV_HEAD, csvRowOf, linesOf, totalOf } from './marks-text.ts';

const STATUSES = { passed: 0, failed: 1, unfinished: 1, refused: 2 };
const HEAP_MB = 2048;
const LONGEST_TIMEOUT_SECONDS = 86_400;

export function addGrade(program: Command): void {
  program
    .command('grade')
    .description('mark answers to a challenge: status 1 if one fails, and 2 if one is refused')
    .argument('<challenge>', 'an id, a file or a link')
    .argument('<answers...>', 'YAML files, or folders of them')
    .option('--csv', 'print a row for each answer, for a spreadsheet')
    .option(
      '--timeout <seconds>',
      'give up on an answer when one seed takes longer',
      wholeNumber(1, LONGEST_TIMEOUT_SECONDS),
      SECONDS_PER_SEED,
    )
    .action(grade);
}

async function grade(
  challenge: string,
  paths: string[],
  { csv, timeout }: { csv?: boolean; timeout: number },
): Promise<void> {
  const { asChallenge } = await import('../../lab/challenge/answer.ts');
  const given = asChallenge(await scenarioFrom(challenge));
  const answers = (await Promise.all(paths.map(answersAt))).flat();

  const marks: Mark[] = [];
  const print = (mark: Mark): void => {
    marks.push(mark);
    if (csv) process.stdout.write(csvRowOf(mark, given.challenge));
    else console[mark.result === 'refused' ? 'error' : 'log'](linesOf(mark, given.challenge).join('\n'));
  };
  if (csv) process.stdout.write(CSV_HEAD);
  await withThreads(
    answers.length,
    (threads) =>
      inOrder(threads, answers.length, (thread, index) => markAnswer(answers[index], given, thread), print),
    { heapMb: HEAP_MB, secondsPerJob: timeout },
  );
  if (!csv && marks.length > 1) console.log(totalOf(marks));
  process.exitCode = marks.reduce((worst, { result }) => Math.max(worst, STATUSES[result]), 0);
}

/**
 * Every file in a folder and its subfolders, whatever it is called, so that nobody's work is passed over for
 * its name. Hidden files are the system's.
 */
async function answersAt(path: string): Promise<string[]> {
  if (!(await stat(path).catch(() => undefined))?.isDirectory()) return [path];
  const entries = await readdir(path, { recursive: true, withFileTypes: true });
  const files = entries
    .filter((entry) => entry.isFile() || entry.isSymbolicLink())
    .map(({ parentPath, name }) => join(parentPath, name))
    .filter((file) => !relative(path, file).split(sep).some(isSystems));
  if (files.length === 0) refuse(`${path}: this folder has no answers`);
  return files.sort(inNaturalOrder);
}

function isSystems(name: string): boolean {
  return name.startsWith('.') || ['__MACOSX', 'Thumbs.db', 'desktop.ini'].includes(name);
}
