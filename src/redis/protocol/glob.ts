import type { Bytes } from '../../sim/bytes.ts';

const MISMATCH = -1;
const [STAR, QUESTION_MARK, BRACKET, BACKSLASH] = Array.from('*?[\\', (mark) => mark.charCodeAt(0));

/** Redis's patterns: `*`, `?`, `[a-c]`, `[^a]` and `\` to escape. */
export function matchesGlob(pattern: Bytes, subject: Bytes): boolean {
  if (subject === '') return pattern === '';
  // Only the latest star ever needs to take more, so there is no exponential backtracking.
  let afterStar = MISMATCH;
  let starReach = 0;
  let at = 0;
  for (let index = 0; index < subject.length;) {
    if (at < pattern.length && pattern.charCodeAt(at) === STAR) {
      afterStar = ++at;
      starReach = index;
      if (at === pattern.length) return true;
      continue;
    }
    at = at < pattern.length ? matchOne(pattern, at, subject.charCodeAt(index++)) : MISMATCH;
    if (at !== MISMATCH) continue;
    if (afterStar === MISMATCH) return false;
    at = afterStar;
    index = ++starReach;
  }
  while (pattern[at] === '*') at++;
  return at === pattern.length;
}

/** Where the pattern goes on, if its element at `at` takes this byte. */
function matchOne(pattern: Bytes, at: number, byte: number): number {
  const mark = pattern.charCodeAt(at);
  if (mark === QUESTION_MARK) return at + 1;
  if (mark === BRACKET) return matchClass(pattern, at + 1, String.fromCharCode(byte));
  if (mark === BACKSLASH && at + 1 < pattern.length) at++;
  return pattern.charCodeAt(at) === byte ? at + 1 : MISMATCH;
}

function matchClass(pattern: Bytes, at: number, byte: string): number {
  const isNegated = pattern[at] === '^';
  let isMember = false;
  for (at += Number(isNegated); at < pattern.length && pattern[at] !== ']'; at++) {
    if (pattern[at] === '\\' && at + 1 < pattern.length) {
      isMember ||= pattern[at + 1] === byte;
      at++;
    } else if (pattern[at + 1] === '-' && at + 2 < pattern.length) {
      const [low, high] = [pattern[at], pattern[at + 2]].sort();
      isMember ||= byte >= low && byte <= high;
      at += 2;
    } else {
      isMember ||= pattern[at] === byte;
    }
  }
  return isMember === isNegated ? MISMATCH : Math.min(at + 1, pattern.length);
}
