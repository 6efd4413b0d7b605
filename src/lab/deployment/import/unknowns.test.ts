import { describe, expect, test } from 'vitest';
import { composed, configs, started, verdictOf, WATCH } from './test-deployments.ts';
import { imported, notesOf } from './testing.ts';

describe('what was not understood', () => {
  const unknownsOf = (files) => imported(files).scenario.imported.unknowns?.map(({ subject }) => subject);
  test.each([
    [configs({ master: 'tls-replication yes' }), 'tls-replication …'],
    [configs({ master: 'port 0\ntls-port 6379' }), 'tls-port …'],
    [configs({ master: 'loadmodule /opt/gears.so' }), 'loadmodule …'],
    [configs({ master: 'aclfile /etc/users.acl' }), 'aclfile'],
    [configs({ master: 'include /etc/more.conf' }), '/etc/more.conf'],
    [configs({ replica: 'replica-announce-port 7000' }), 'replica-announce-port 7000'],
    [
      configs({ watch: 'sentinel client-reconfig-script shop /bin/move' }),
      'sentinel client-reconfig-script …',
    ],
    [composed({ conf: WATCH.replace(' db ', ' 172.18.0.2 ') }), '172.18.0.2:6379'],
    [composed({ conf: WATCH.replace(' db ', ' 192.168.32.2 ') }), '192.168.32.2:6379'],
  ])('%#: stays in the scenario, and is first in the report', (files, subject) => {
    expect(unknownsOf(files)).toContain(subject);
    expect(imported(files).notes[0].status).toMatch(/unknown|missing/);
  });

  test('does not include what cannot change the outcome', () => {
    const master =
      'tls-port 6390\ntls-replication no\nloadmodule /opt/rejson.so\nlogfile /var/log/r\nio-threads 4';
    expect(unknownsOf(configs({ master }))).toBeUndefined();
  });
});

describe('the verdict of a deployment with a part that is not known', () => {
  const PASSES_ADDRESS = {
    environment: ['PRIMARY'],
    command: [
      'sh',
      '-c',
      'sed "s/ db / $$PRIMARY /" /etc/watch.conf > /data/w.conf; redis-sentinel /data/w.conf',
    ],
  };

  test.each(
    Object.entries({
      'a data file': { db: { volumes: ['./data:/data'] }, copy: { volumes: ['./data:/data'] } },
      'a published port': { db: { ports: ['7001:6379'] }, copy: { ports: ['7001:6379'] } },
    }),
  )('is still a failure when two nodes only share %s', async (_, shared) => {
    const files = composed({ ...shared, conf: WATCH.replace('sentinel resolve-hostnames yes', '') });
    expect(notesOf(files, 'unknown')).toHaveLength(1);
    expect(await verdictOf(files)).toBe('fail');
  });

  test("is unknown when the master's address comes from the user's shell", () => {
    const files = composed({ watch: PASSES_ADDRESS });
    expect(notesOf(files, 'refused')).toEqual([]);
    expect(notesOf(files, 'missing').join()).toContain('${PRIMARY}');
    expect(notesOf({ ...files, '.env': 'PRIMARY=db' }, 'missing')).toEqual([]);
  });

  test('is unknown when only the sentinels are told that a server is a replica', async () => {
    const conf = `${WATCH}sentinel known-replica shop copy 6379`;
    expect(await verdictOf(composed({ conf, copy: { command: 'redis-server' } }))).toBe('unknown');
    expect(notesOf(composed({ conf }), 'unknown')).toEqual([]);
  });

  test.each([
    ['redis:4.0', 'redis:5.0', 1],
    ['redis:7.2', 'redis:6.2', 1],
    ['valkey/valkey:8.1', 'valkey/valkey:9', 1],
    ['redis:5.0', 'redis:6-alpine', 0],
    ['redis:7.2.4', 'redis:7.2', 0],
    ['redis', 'redis:8', 0],
  ])('with %s replicated to %s has %i unknowns about their dumps', (master, replica, count) => {
    expect(notesOf(composed({ db: { image: master }, copy: { image: replica } }), 'unknown')).toHaveLength(
      count,
    );
  });

  test('is unknown on separate networks, as that address may be the machine and a published port', async () => {
    const files = composed({
      db: { ports: ['6379:6379'] },
      watch: { ...PASSES_ADDRESS, networks: ['apart'] },
      top: { networks: { apart: {} } },
    });
    expect(await verdictOf(files)).toBe('unknown');
  });
});

test("a machine may have an address in Docker's range, if the servers are on the host network", async () => {
  const files = composed({
    db: { network_mode: 'host', flags: '--port 7001' },
    copy: { network_mode: 'host', command: 'redis-server --port 7002 --replicaof 172.30.4.9 7001' },
    conf: WATCH.replace('db 6379', '172.30.4.9 7001'),
  });
  expect(notesOf(files, 'unknown')).toEqual([
    expect.stringContaining('only if its machine has this address'),
  ]);
  expect(await (await started(files)).survives()).toBe(true);
});
