// Runs Vitest as a user would, on the built package.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { examplesIn } from '../../scripts/manual-files.ts';
import { CLI } from './serve.ts';

function project(): string {
  const folder = mkdtempSync(join(tmpdir(), 'redscope-vitest-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  cpSync('examples/vitest', folder, { recursive: true });
  mkdirSync(join(folder, 'node_modules'));
  for (const name of ['vitest', 'ioredis', 'bullmq', '.bin'])
    symlinkSync(resolve('node_modules', name), join(folder, 'node_modules', name));
  symlinkSync(resolve('.'), join(folder, 'node_modules/redscope'));
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  return folder;
}

function shell(cwd: string, line: string) {
  const env = { PATH: process.env.PATH, NO_COLOR: '1', npm_config_offline: 'true' };
  const { status, stdout, stderr } = spawnSync(line, { cwd, env, shell: true, encoding: 'utf8' });
  return { status, said: stdout + stderr };
}

test('the examples pass', () => {
  const { status, said } = shell(project(), 'REDSCOPE_SEED=1 npx vitest run --maxWorkers 1');
  expect(status, said).toBe(0);
  expect(said).toContain('2 passed');
});

test('a failure’s own commands rerun its seed and open its run', () => {
  const folder = project();
  const file = join(folder, 'limiter.test.js');
  const failing = `console.log('digest', lab.seed, await lab.digest()); expect(lab.seed).not.toBe(2);`;
  writeFileSync(file, readFileSync(file, 'utf8').replace('expect(lostWrites).toBe(0);', failing));

  const first = shell(folder, 'npx vitest run limiter');
  expect(first.status).toBe(1);
  expect(first.said).toContain('It failed with seed 2, after 70 s of virtual time.');
  const [said, digest] = /digest 2 (\w+)/.exec(first.said);

  const again = shell(folder, /REDSCOPE_SEED=.*/.exec(first.said)[0]);
  expect([again.status, again.said.match(/digest \d \w+/g)]).toEqual([1, [said]]);

  const saved = /redscope open (\S+)/.exec(first.said)[1];
  expect(JSON.parse(shell(folder, `node ${CLI} run ${saved} --json`).said)).toMatchObject({
    seed: 2,
    digest,
  });
});

describe('the developer’s tutorial', () => {
  const [app, firstTest, firstFix, secondTest, secondFix] = examplesIn('developer-tutorial', 'js');
  const [failure] = examplesIn('developer-tutorial', 'text');
  const unplugged = firstTest.replace('kill:', 'powerOff:');

  test.each([
    ['passes after a kill', '', firstTest, 'Tests  1 passed'],
    ['hangs after a power cut', '', unplugged, failure],
    ['counts twice after the first fix', firstFix, unplugged + secondTest, /× a visit is never[^]*1 passed/],
    ['passes after both fixes', firstFix + secondFix, unplugged + secondTest, 'Tests  2 passed'],
  ])('%s', (_, fixes, tests, expected) => {
    const folder = project();
    writeFileSync(join(folder, 'visits.js'), app.replace(`name: 'mymaster',`, `$& ${fixes}`));
    writeFileSync(join(folder, 'visits.test.js'), tests);
    expect(shell(folder, 'REDSCOPE_SEED=1 npx vitest run visits').said).toMatch(expected);
  });
});
