import { expect, test } from 'vitest';
import { Deployment } from './testing.ts';

const diskOf = (lab, name) => lab.simulation.machines.get(name).disk;
const protect = (lab, name) => (diskOf(lab, name).volumeOf(name).isReadOnly = true);
const processOf = (lab, name) => lab.nodes.get(name).process;

function beforeSync(masterConfig = '', replicaConfig = '') {
  const lab = new Deployment();
  lab.add('m', masterConfig);
  lab.add('r1', replicaConfig);
  lab.fill('m', 4, 10_000);
  lab.on('r1').run('SET old data');
  return lab;
}

test.each([
  [0, 'No space left on device'],
  [5000, 'short write'],
])(
  'a download to a disk of %i bytes fails with "%s", keeps the old data and is tried again',
  (bytes, reason) => {
    const lab = beforeSync();
    diskOf(lab, 'r1').capacityBytes = bytes;
    lab.on('r1').run('REPLICAOF m 6379');
    lab.untilLogged('r1', new RegExp(`^Write error or short write .* synchronization: ${reason}$`));
    expect(lab.on('r1').run('GET old')).toBe('data');
    diskOf(lab, 'r1').capacityBytes = Infinity;
    lab.untilSynced('r1');
    expect(lab.on('r1').run('DEBUG DIGEST')).toBe(lab.on('m').run('DEBUG DIGEST'));
    expect(processOf(lab, 'r1').files.list()).toEqual(['dump.rdb', 'redis.conf']);
  },
);

test('a replica that cannot make its file stands still for 5 s, and then gives up for now', () => {
  const lab = beforeSync();
  protect(lab, 'r1');
  lab.on('r1').run('REPLICAOF m 6379');
  lab.advance(100);
  expect(lab.on('r1').run('GET old')).toBe('data');
  expect(lab.nowMs).toBeGreaterThan(5000);
  expect(lab.logOf('r1')).toContain(
    'Opening the temp file needed for MASTER <-> REPLICA synchronization: Read-only file system',
  );
  diskOf(lab, 'r1').volumeOf('r1').isReadOnly = false;
  lab.untilSynced('r1');
});

test('a diskless load needs no disk', () => {
  const lab = beforeSync('', 'repl-diskless-load swapdb');
  protect(lab, 'r1');
  lab.on('r1').run('REPLICAOF m 6379');
  lab.untilSynced('r1');
  expect(lab.on('r1').run('DBSIZE')).toBe(4);
});

test('a replica that cannot have its AOF back after a sync tries for 10 s, and exits', () => {
  const lab = beforeSync('', 'repl-diskless-load swapdb\nappendonly yes');
  protect(lab, 'r1');
  lab.on('r1').run('REPLICAOF m 6379');
  lab.advance(11_000);
  expect(lab.logOf('r1').filter((text) => text.startsWith('Failed enabling the AOF'))).toHaveLength(10);
  expect(lab.logOf('r1').at(-1)).toMatch(/^FATAL: .* the AOF can't be turned on/);
  expect(lab.exitStatuses.get('r1')).toBe(1);
});

test('a master that cannot save its snapshot drops the replica that waits for it', () => {
  const lab = beforeSync('repl-diskless-sync no');
  diskOf(lab, 'm').capacityBytes = 0;
  lab.on('r1').run('REPLICAOF m 6379');
  lab.untilLogged('m', /^SYNC failed. BGSAVE child returned an error$/);
  expect(lab.on('r1').run('GET old')).toBe('data');
  diskOf(lab, 'm').capacityBytes = Infinity;
  lab.untilSynced('r1');
});

test.each([
  ['no', 134, 'Guru Meditation: Replica was unable to write command to disk.'],
  ['yes', undefined, 'Replica is applying a command even though it is unable to write to disk.'],
])('a replica whose AOF fails, with replica-ignore-disk-write-errors %s', (ignores, exitStatus, line) => {
  const lab = Deployment.of(1, `appendonly yes\nreplica-ignore-disk-write-errors ${ignores}`);
  lab.advance(1000);
  diskOf(lab, 'r1').capacityBytes = 0;
  for (let count = 0; count < 3; count++) {
    lab.on('m').run('INCR n');
    lab.advance(10);
  }
  expect(lab.logOf('r1').filter((text) => text === line)).toHaveLength(1);
  expect(lab.exitStatuses.get('r1')).toBe(exitStatus);
  expect(lab.on('r1').run('GET n')).toEqual(exitStatus ? { error: 'closed' } : '3');
});
