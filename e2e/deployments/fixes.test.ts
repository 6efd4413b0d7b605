import { expect, test } from 'vitest';
import { failuresOf } from '../../src/lab/deployment/drill/testing.ts';
import { expanded } from './builders.ts';
import { importAndDrill } from './drilling.ts';
import { withEdits } from './editing.ts';
import { PAIRS } from './pairs/pairs.ts';

/** Their fixes add or move a node, or change a mount, a network, a script or an image, which takes a person. */
const NOT_BY_LINES = [
  'noReplica',
  'majority',
  'colocated',
  'unassignedSlots',
  'versionMismatch',
  'readOnlyConfig',
  'volatileData',
  'demotedAtRestart',
  'separateNetworks',
  'exitsAtStart',
];
const BY_LINES = PAIRS.filter(
  ({ causes, broken }) =>
    !NOT_BY_LINES.includes(causes[0]) && !broken.files['compose.yaml']?.includes('bitnami'),
);

/** It names a line that was planted or, where the fault is a missing line, the file that lacks it. */
function isAtFault({ place }, { sound, broken }) {
  const [before, after] = [sound, broken].map(({ files }) => expanded(files, place.file).split('\n'));
  const planted = after.filter((line) => !before.includes(line));
  return planted.length > 0 ? planted.includes(after[place.line - 1]) : after.length < before.length;
}

test.each(BY_LINES)('$fault: the fix names that place, and the files pass once it is made', async (pair) => {
  const { broken } = pair;
  const { fix } = await importAndDrill(broken, { seeksFix: true });
  expect(fix.result).toBe('works');
  const edits = fix.remedies.flatMap((remedy) => remedy.edits);
  const report = await importAndDrill({ ...broken, files: withEdits(broken.files, edits) });
  expect([report.verdict, ...failuresOf(report)]).toEqual(['pass']);
  expect(edits.filter((edit) => isAtFault(edit, pair))).not.toEqual([]);
});
