import { expect, test } from 'vitest';
import { freshRedis } from '../testing/bench.ts';

const refusal = (problem) => ({
  error: `ERR CONFIG SET failed (possibly related to argument 'dir') - ${problem}`,
});

test('a cluster node lowers `databases` to 1, says so, and rewrites it', () => {
  const redis = freshRedis('cluster-enabled yes\ndatabases 4');
  expect(redis.run('CONFIG GET databases')).toEqual(['databases', '1']);
  expect(redis.bench.logs[0].text).toBe(
    'WARNING: Changing databases number from 4 to 1 since we are in cluster mode',
  );
  redis.run('CONFIG REWRITE');
  expect(redis.bench.nodes.get('redis').process.files.read('redis.conf')).toContain('\ndatabases 1\n');
});

test.each([
  ['/nope', refusal('No such file or directory')],
  ['nope', refusal('No such file or directory')],
  ['nope/..', refusal('No such file or directory')],
  ['/dat', refusal('No such file or directory')],
  ['', refusal('No such file or directory')],
  ['redis.conf', refusal('Not a directory')],
  ['/data/redis.conf/x', refusal('Not a directory')],
  ['/', refusal("Redscope keeps a server's files in one directory, /data")],
  ['appendonlydir', refusal("Redscope keeps a server's files in one directory, /data")],
  ['.', 'OK'],
  ['/data/', 'OK'],
  ['../data', 'OK'],
  ['appendonlydir/..', 'OK'],
])('CONFIG SET dir %j', (path, reply) => {
  const redis = freshRedis('enable-protected-configs yes\nappendonly yes');
  expect(redis.run(['CONFIG', 'SET', 'hz', '20', 'dir', path])).toEqual(reply);
  expect(redis.run('CONFIG GET dir')).toEqual(['dir', '/data']);
  expect(redis.run('CONFIG GET hz')).toEqual(['hz', reply === 'OK' ? '20' : '10']);
});

test.each([
  ['./', '/data'],
  ['/var/lib/redis/', '/var/lib/redis'],
  ['7000', '/data/7000'],
])('`dir %s` in the file is reported as %s', (written, reported) => {
  expect(freshRedis(`dir ${written}`).run('CONFIG GET dir')).toEqual(['dir', reported]);
});
