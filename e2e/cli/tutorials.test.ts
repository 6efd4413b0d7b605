import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { examplesIn } from '../../scripts/manual-files.ts';
import { CLI } from './serve.ts';

function follow(tutorial: string) {
  const cwd = mkdtempSync(join(tmpdir(), 'redscope-tutorial-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const script = examplesIn(tutorial, 'sh')[0].replaceAll('npx redscope', '"$NODE" "$CLI"');
  const env = { ...process.env, NODE: process.execPath, CLI };
  return spawnSync('sh', ['-ec', script], { cwd, env, encoding: 'utf8' });
}

test("the operator's tutorial fails its drill, as nothing promotes the replica", () => {
  expect(follow('operator-tutorial')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/FAIL[^]*promote/),
  });
});

test("the teacher's tutorial marks one answer right and one wrong", () => {
  const { status, stdout } = follow('teacher-tutorial');
  expect([status, stdout]).toEqual([
    1,
    expect.stringMatching(
      /ada\.yaml.*passed[^]*bob\.yaml.*FAILED[^]*not met: Redis never uses more than 2\.5 MB/,
    ),
  ]);
});
