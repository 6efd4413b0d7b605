import { expect, test } from 'vitest';
import { Deployment } from './testing.ts';

const LINES = [
  'BGSAVE',
  'SAVE',
  'BGREWRITEAOF',
  'CONFIG SET appendonly yes',
  'CONFIG SET appendonly no',
  'CONFIG SET appendfsync always',
  'CONFIG SET appendfsync everysec',
  'CONFIG SET repl-diskless-sync no',
  'CONFIG SET repl-diskless-load swapdb',
  'CONFIG REWRITE',
  'DEBUG CHANGE-REPL-ID',
  'CLIENT KILL TYPE replica',
  'DEBUG RELOAD',
  'FLUSHALL',
  'SHUTDOWN NOW',
];
const NAMES = ['m', 'r1'];

test.each(Array.from({ length: 10 }, (_, seed) => seed))(
  'whenever disks fail, the servers can start and agree again afterwards (seed %i)',
  (seed) => {
    const lab = Deployment.of(1, 'appendonly yes\nsave 1 1\nrdb-del-sync-files yes');
    const random = lab.simulation.random('tester', `disks ${seed}`);
    const setDisk = (name, capacityBytes, isReadOnly) => {
      const { disk } = lab.simulation.machines.get(name);
      disk.capacityBytes = capacityBytes;
      disk.volumeOf(name).isReadOnly = isReadOnly;
    };
    const revive = (name) => lab.nodes.get(name).process.isAlive || lab.start(name);
    for (let step = 0; step < 100; step++) {
      const name = random.pick(NAMES);
      if (random.below(3) === 0)
        setDisk(name, random.pick([Infinity, random.below(6000)]), random.below(5) === 0);
      revive(name);
      lab.on(name).send(random.pick(LINES));
      lab.on('m').send(['SET', `k${random.below(5)}`, random.hex(2 + random.below(400))]);
      lab.advance(random.pick([0, 1, 50, 700]));
    }
    for (const name of NAMES) {
      setDisk(name, Infinity, false);
      lab.signal(name, 'sigkill');
    }
    lab.advance(100);
    for (const name of NAMES) lab.start(name);
    lab.advance(100);
    expect(lab.connect('m').run('SET last 1')).toBe('OK');
    lab.untilSynced('r1');
    expect(lab.connect('r1').run('DEBUG DIGEST')).toBe(lab.connect('m').run('DEBUG DIGEST'));
  },
);
