import { expect, test } from 'vitest';
import { failuresOf } from '../../src/lab/deployment/drill/testing.ts';
import { expanded } from './builders.ts';
import { importAndDrill } from './drilling.ts';
import { withEdits } from './editing.ts';
import { PAIRS } from './pairs.ts';

/** Their fixes add or move a node, or change a mount, a network, a script or an image, which takes a person. */
const NOT_BY_LINES = [
  'noReplica', 'majority', 'colocated', 'unassignedSlots', 'versionMismatch', 'outOfMemory',
  'readOnlyConfig', 'volatileData', 'demotedAtRestart', 'separateNetworks', 'exitsAtStart',
];
const BY_LINES = PAIRS.filter(
  ({ causes, broken }) =>
    !NOT_BY_LINES.includes(causes[0]) && !broken.files['compose.yaml']?.includes('bitnami'),
);

/** It changes a line that the sound files do not have, or adds one to a file that differs. */
function isAtFault({ place, from }, { sound, broken }) {
  const [before, after] = [sound, broken].map(({ files }) => expanded(files, place.file));
  return from ? !before.split('\n').includes(after.split('\n')[place.line - 1]) : before !== after;
}

test.each(BY_LINES)('$fault: the fix names that place, and the files pass once it is made', async (pair) => {
  const { broken } = pair;
  const { fix } = await importAndDrill(broken, { seeksFix: true });
  expect(fix.result).toBe('works');
  const edits = fix.remedies.flatMap((remedy) => remedy.edits);
  const report = await importAndDrill({ ...broken, files: withEdits(broken.files, edits) });
  expect([report.verdict, ...failuresOf(report)]).toEqual(['pass']);
  expect(edits.filter((edit) => !isAtFault(edit, pair))).toEqual([]);
});
