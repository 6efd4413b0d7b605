import { expect, test } from 'vitest';
import { FileError, tryWriting } from './file-error.ts';
import { Simulation } from './simulation.ts';

function machineWith(capacityBytes = Infinity) {
  const simulation = new Simulation();
  const machine = simulation.addMachine('a', '10.0.0.1');
  machine.disk.capacityBytes = capacityBytes;
  const [one, other] = ['one', 'other'].map((name) => simulation.spawn(machine, name));
  return { simulation, machine, one, other, files: one.files };
}

test('a write to a full disk keeps what fitted, and says how much that was', () => {
  const { files } = machineWith(10);
  files.write('log', '1234567');
  expect(tryWriting(() => files.append('log', 'abcdef'))).toMatchObject({
    code: 'ENOSPC',
    message: 'No space left on device',
    fileName: 'log',
    writtenBytes: 3,
  });
  expect(files.read('log')).toBe('1234567abc');
  files.truncate('log', 7);
  expect(tryWriting(() => files.append('log', 'xyz'))).toBeUndefined();
});

test('programs on one machine share its space', () => {
  const { files, other } = machineWith(10);
  other.files.write('big', '0123456789');
  expect(tryWriting(() => files.write('small', 'x'))?.code).toBe('ENOSPC');
  other.files.remove('big');
  files.write('small', 'x');
  expect(files.read('small')).toBe('x');
});

test('replacing a file needs room for both copies, and a failure leaves the old one', () => {
  const { files } = machineWith(10);
  files.replace('conf', 'sixsix');
  expect(tryWriting(() => files.replace('conf', 'five5'))?.code).toBe('ENOSPC');
  expect(tryWriting(() => files.replaceLazily('conf', () => 'five5'))?.code).toBe('ENOSPC');
  expect(files.read('conf')).toBe('sixsix');
});

test('nothing changes a read-only volume, and its neighbour is not affected', () => {
  const { files, other, machine } = machineWith();
  files.write('file', 'kept');
  machine.disk.volumeOf('one').isReadOnly = true;
  const changes = [
    () => files.write('file', 'x'),
    () => files.write('new', ''),
    () => files.append('file', 'x'),
    () => files.truncate('file', 0),
    () => files.rename('file', 'new'),
    () => files.remove('file'),
    () => files.replace('file', 'x'),
    () => files.replaceLazily('file', () => 'x'),
  ];
  expect(changes.map((change) => tryWriting(change)?.code)).toEqual(changes.map(() => 'EROFS'));
  expect([files.list(), files.read('file')]).toEqual([['file'], 'kept']);
  expect(tryWriting(() => other.files.write('file', 'x'))).toBeUndefined();
});

test('a failure that the program ignores stops the run', () => {
  const { simulation, one, files } = machineWith(0);
  one.timer(() => files.write('file', 'x')).start(1);
  expect(() => simulation.scheduler.runUntil(1)).toThrow(FileError);
});

test('a volume takes its files to another machine', () => {
  const { simulation, machine, one, files } = machineWith();
  files.write('file', 'kept');
  one.sigkill();
  const next = simulation.addMachine('b', '10.0.0.2');
  next.disk.mount('one', machine.disk.volumeOf('one'));
  expect(simulation.spawn(next, 'one').files.read('file')).toBe('kept');
});
