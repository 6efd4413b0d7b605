import { stripVTControlCharacters } from 'node:util';
import { countOf } from '../../shared/counts.ts';
import { type Challenge, seedsOf } from '../../lab/challenge/schema.ts';
import { amount } from '../../lab/conditions/spelling.ts';
import type { Mark } from './mark.ts';

/** Without the byte order mark, Excel reads a name such as 张伟 in the wrong encoding. */
export const CSV_HEAD = '\ufeffanswer,result,seeds_passed,seeds,failing_seeds,message\r\n';

/** A cell that starts with one of these is a formula in a spreadsheet, and a leading apostrophe keeps it text. */
const FORMULA = /^(\s*[=+\-@＝＋－＠]|[\t\r\n])/;
/** A spreadsheet would turn a name such as 007 or 1-2 into a number or a date. */
const NUMBER = /^[\d\s.,:/%e-]+$/i;

function cell(text: string): string {
  const safe = FORMULA.test(text) || NUMBER.test(text) ? `'${text}` : text;
  return /[",;\s]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

function failingSeedsOf({ verdicts }: Mark): number[] {
  return verdicts.filter(({ passed }) => !passed).map(({ seed }) => seed);
}

function passedCountOf({ verdicts }: Mark): number {
  return verdicts.filter(({ passed }) => passed).length;
}

/** Why it was refused or given up, or else what went wrong under the first seed that failed. */
function reasonsOf({ reason, verdicts }: Mark, { requirements = [] }: Challenge): string[] {
  if (reason !== undefined) return reason.split('\n');
  const first = verdicts.find(({ passed }) => !passed);
  if (!first) return [];
  const missed = requirements
    .filter((_, index) => first.findings.at(index)?.isMet === false)
    .map((words) => `not met: ${typeof words === 'string' ? words : words.en}`);
  return [
    `seed ${first.seed} first fails at ${amount(first.failedAtMs ?? 0, 'ms')}`,
    ...missed,
    ...first.failures,
  ];
}

export function csvRowOf(mark: Mark, challenge: Challenge): string {
  const seedCount = seedsOf(challenge).length;
  const [answer, message] = [mark.answer, reasonsOf(mark, challenge).join(' | ')].map(cell);
  const row = [answer, mark.result, passedCountOf(mark), seedCount, failingSeedsOf(mark).join(' '), message];
  return `${row.join(',')}\r\n`;
}

export function linesOf(mark: Mark, challenge: Challenge): string[] {
  const seedCount = seedsOf(challenge).length;
  const failing = failingSeedsOf(mark);
  const verdict = {
    passed: `passed under ${countOf(seedCount, 'seed')}`,
    failed: `FAILED under ${failing.length} of ${countOf(seedCount, 'seed')}: ${failing.join(', ')}`,
    refused: 'REFUSED',
    unfinished: 'UNFINISHED',
  }[mark.result];
  // A file's name and its text are a student's, and must not be able to redraw the terminal or forge a line.
  return [`${mark.answer}: ${verdict}`, ...reasonsOf(mark, challenge).map((line) => `  ${line}`)].map(
    (line) => stripVTControlCharacters(line).replace(/\p{Cc}/gu, ' '),
  );
}

export function totalOf(marks: readonly Mark[]): string {
  const passedCount = marks.filter(({ result }) => result === 'passed').length;
  return `${passedCount} of ${countOf(marks.length, 'answer')} passed`;
}
