import { describe, expect, test } from 'vitest';
import { composed, started, WATCH } from './test-deployments.ts';
import { imported, notesOf, topologyOf } from './testing.ts';

const alone = (image, command) => ({
  'compose.yaml': JSON.stringify({ services: { db: { image, command } } }),
});

test.each([
  ['redis:4', '--replicaof no one', 'start'],
  ['redis:4', '--slaveof no one', undefined],
  ['redis:5', '--replicaof no one', undefined],
  ['redis:6.0', '--bind 0.0.0.0 -::1', 'start'],
  ['redis:6', '--bind 0.0.0.0 -::1', undefined],
  ['redis:6.2', '--appenddirname kept', 'start'],
  ['redis:7.0', '--appenddirname kept', undefined],
  ['acme/redis-tuned:2', 'redis-server --appenddirname kept', undefined],
])('%s with %s fails at: %s', (image, command, failsAt) => {
  expect(topologyOf(alone(image, command)).nodes.m1.failsAt).toBe(failsAt);
});

test.each([
  ['redis:4', '--save 0', 'notModelled'],
  ['redis:6.2', '--save 900 1 300 10', 'notModelled'],
  ['redis:7.0', '--save 0', 'refused'],
  ['redis:7', '--cluster-announce-ip node_1', 'unknown'],
  ['redis:8', '--cluster-announce-ip node_1', 'refused'],
  ['redis:7', '--timeout soon', 'refused'],
  ['redis:5', '--timeout 30s', 'unknown'],
  ['redis:6.0', '--timeout 30s', 'refused'],
])('%s with %s is %s', (image, command, status) => {
  const { notes } = imported(alone(image, command));
  expect(notes.find(({ subject }) => subject.startsWith(command.split(' ')[0].slice(2))).status).toBe(status);
});

describe('a sentinel before 6.2', () => {
  const old = (options) =>
    composed({ watch: { image: 'redis:5' }, conf: WATCH.replace(/.*\n/, ''), ...options });

  test('looks its master up once, so a slow resolver cannot hold it up', async () => {
    const lab = await started(old(), { topology: { nameMissDelay: 4000 } });
    await lab.advance(20_000);
    expect(await lab.survives()).toBe(true);
    expect(await lab.log()).not.toContain('+tilt');
  });

  test('finds a replica that announces a name', async () => {
    expect(await (await started(old({ copy: { flags: '--replica-announce-ip copy' } }))).survives()).toBe(
      true,
    );
  });

  test('does not know resolve-hostnames', () => {
    const files = old({ conf: WATCH });
    expect(topologyOf(files).nodes.s1.failsAt).toBe('start');
    expect(notesOf(files, 'warning').join()).toContain('needs Redis 6.2 or later');
  });
});

test.each([
  [
    'a name that Sentinel is not told to resolve',
    { watch: { image: 'own', build: '.' }, conf: WATCH.replace(/.*\n/, '') },
  ],
  ['a bind line with protected mode left on', { db: { image: 'own', build: '.', flags: '--bind 0.0.0.0' } }],
])('with a Redis from a package, %s neither passes nor fails', async (_, options) => {
  const files = {
    ...composed(options),
    Dockerfile: 'FROM debian:11\nRUN apt-get install redis\nWORKDIR /data',
  };
  expect(notesOf(files, 'unknown')).toEqual([expect.stringContaining('which release')]);
  expect(await (await started(files)).survives()).toBe(true);
});
