import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';

const jsonOf = (...args) =>
  JSON.parse(execFileSync(process.execPath, ['dist/cli.js', ...args, '--json'], { encoding: 'utf8' }));

test('the lessons are listed, and an id runs as a scenario', () => {
  const [first] = jsonOf('lessons');
  expect(first).toEqual({ id: 'sentinel-failover', title: 'Lose a master' });
  expect(jsonOf('run', first.id)).toMatchObject({ passed: true });
});
