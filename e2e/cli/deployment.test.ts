import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { examplesIn } from '../../scripts/manual-files.ts';

const cwd = mkdtempSync(join(tmpdir(), 'redscope-deployment-'));
const redscope = (line, input?) =>
  spawnSync('node', [resolve('dist/cli.js'), ...line.split(' ')], { cwd, input, encoding: 'utf8' });
afterAll(() => rmSync(cwd, { recursive: true }));

test('import, drill and export follow on from each other, and overwrite nothing', () => {
  const { stdout, stderr } = redscope(
    'import - --host a=m1,r1',
    'replicaof 10.0.0.1 6379\nprotected-mode no\n',
  );
  expect(stderr).toContain('used         input:1: replicaof 10.0.0.1 6379');
  writeFileSync(join(cwd, 'mine.yaml'), stdout);
  const drill = redscope('drill mine.yaml --seeds 1..1 --check');
  expect([drill.status, drill.stdout]).toEqual([
    1,
    expect.stringMatching(/host a \(m1 r1\) +NO 0\/1 .*\n.* every replica/),
  ]);

  expect(redscope('export mine.yaml --out real').status).toBe(0);
  expect(JSON.parse(redscope('import real --json').stdout).topology).toEqual({
    mode: 'replication',
    masters: 1,
    replicas: 1,
    nodes: { m1: { label: '10.0.0.1:6379', host: 'a' }, r1: { label: 'input', host: 'a' } },
  });
  writeFileSync(join(cwd, 'real/r1/redis.conf'), 'mine');
  rmSync(join(cwd, 'real/compose.yaml'));
  expect(redscope('export mine.yaml --out real').status).toBe(2);
  expect([
    readFileSync(join(cwd, 'real/r1/redis.conf'), 'utf8'),
    existsSync(join(cwd, 'real/compose.yaml')),
  ]).toEqual(['mine', false]);
});

test("the manual's drill prints what the manual shows, and saves a fix that passes", () => {
  writeFileSync(join(cwd, 'shop.yaml'), examplesIn('drill', 'yaml')[0]);
  const line = examplesIn('drill', 'sh')[0].trim().replace('redscope ', '');
  const { status, stdout } = redscope(`${line} --check`);
  expect([status, stdout]).toEqual([1, expect.stringContaining(examplesIn('drill', 'text')[0])]);
  expect(stdout.split('\n').filter(({ length }) => length > 100)).toEqual([]);

  const rows = redscope(`${line} --seeds 1..1 --json --fixed fixed.yaml`).stdout.trim().split('\n');
  expect(JSON.parse(rows[0])).toMatchObject({
    loss: { kind: 'host', name: 'a' },
    verdict: 'staysDown',
    cause: expect.any(String),
    causes: [{ kind: 'colocated' }, { kind: 'majority' }, { kind: 'quorum' }],
    seed: 1,
  });
  expect(redscope('drill fixed.yaml --seeds 1..1 --lose host --check').status).toBe(0);
});

test('a drill gives 3 for what is unknown, and 2 for a limit without its unit', () => {
  writeFileSync(join(cwd, 'named.yaml'), 'version: 1\ntopology: { mode: sentinel, addressing: name }');
  const statusOf = (more) =>
    redscope(`drill named.yaml --check --seeds 1..1 --lose node --no-fix${more}`).status;
  expect([statusOf(''), statusOf(' --max-outage 15')]).toEqual([3, 2]);
});

test('a scenario names its files without the folders that they were in', () => {
  writeFileSync(join(cwd, 'redis.conf'), 'appendonly yes\ninclude more.conf\n');
  const { stdout } = redscope(`import ${join(cwd, 'redis.conf')} --json`);
  expect(JSON.parse(stdout).imported.unknowns).toMatchObject([{ file: 'redis.conf', line: 2 }]);
  expect(stdout).not.toContain('redscope-deployment-');
});

test('a refusal prints no scenario', () => {
  expect(redscope('import -', 'appendfsync yes\n')).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('input:1'),
  });
});
