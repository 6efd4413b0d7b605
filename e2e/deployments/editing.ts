import assert from 'node:assert/strict';
import type { Edit } from '../../src/lab/deployment/drill/report.ts';
import { type Files, NEW_NAME, PASSWORD, WATCHER } from './builders.ts';

/** Follows a fix's edits of config lines and flags to the letter. It throws if a line is not what the fix says it is. */
export function withEdits(files: Files, edits: readonly Edit[]): Files {
  const lines = Object.fromEntries(Object.entries(files).map(([name, text]) => [name, text.split('\n')]));
  for (const { place, where, from, to = '' } of edits) {
    assert(place && place.file in lines, `"${where.en}" is no file of the deployment.`);
    const [own, index] = [lines[place.file], (place.line ?? 0) - 1];
    const written = to
      .replace('THE-RIGHT-PASSWORD', PASSWORD)
      .replace('THE-RIGHT-USER', WATCHER)
      .replace('ITS-NEW-NAME', NEW_NAME);
    if (from) {
      // A fix shows "…" in place of what it must not know, which stays as it is.
      const pattern = new RegExp(from.replace(/[.*+?^${}()|[\]\\]/g, '\\$&').replaceAll('…', '(\\S+)'));
      assert.match(own[index] ?? '', pattern, `"${where.en}" does not hold "${from}".`);
      own[index] = own[index].replace(pattern, (_, ...kept: string[]) =>
        written.replace(/…/g, () => kept.shift() ?? ''),
      );
    } else if (written.startsWith('--')) {
      assert.match(own[index] ?? '', /command: /, `"${where.en}" is no command.`);
      own[index] += ` ${written}`;
    } else if (place.line) own[index] = `${written}\n${own[index]}`;
    else own.push(written);
  }
  return Object.fromEntries(Object.entries(lines).map(([name, own]) => [name, own.join('\n')]));
}
