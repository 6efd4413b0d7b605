import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { examplesIn } from '../../scripts/manual-files.ts';
import { transcriptOf } from './transcript.ts';

// Each file is a scenario, a line such as `---- sentinel`, and the events expected of that protocol.
// After a deliberate change, `npx vitest run e2e/protocols -u` rewrites the events, to be reviewed as a diff.
test.each(readdirSync(import.meta.dirname).filter((name) => name.endsWith('.txt')))('%s', async (name) => {
  const path = `${import.meta.dirname}/${name}`;
  const [head, scenario, protocol] = /^(.*?)^---- (\w+)\n/ms.exec(readFileSync(path, 'utf8'));
  await expect(head + (await transcriptOf(scenario, protocol))).toMatchFileSnapshot(path);
});

test('the contributor’s tutorial shows lines that its scenario gives', async () => {
  const [file, shown] = examplesIn('contributor-tutorial', 'text');
  const events = await transcriptOf(file.replace('---- sentinel\n', ''), 'sentinel');
  expect(events.split('\n')).toEqual(expect.arrayContaining(shown.trimEnd().split('\n')));
});
