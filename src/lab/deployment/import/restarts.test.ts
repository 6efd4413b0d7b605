import { describe, expect, test } from 'vitest';
import { composed, configs, started } from './test-deployments.ts';
import { notesOf, topologyOf } from './testing.ts';

describe('a restart', () => {
  const KEEPS_CONFIG = { command: 'redis-server /conf/redis.conf', volumes: ['./copy:/conf'], user: 'root' };
  const withFile = (copy) => ({
    ...composed({ copy: { ...KEEPS_CONFIG, ...copy } }),
    'copy/redis.conf': 'replicaof db 6379',
  });
  test.each([
    ['keeps a promotion that is saved in a file', withFile({}), 'master'],
    ['undoes one where there is no file', composed(), 'slave'],
    [
      'undoes one where a flag overrides the file',
      withFile({ command: `${KEEPS_CONFIG.command} --replicaof db 6379` }),
      'slave',
    ],
    ['undoes one where the file is read-only', withFile({ volumes: ['./copy:/conf:ro'] }), 'slave'],
    [
      'undoes one where the file is mounted by itself',
      withFile({ volumes: ['./copy/redis.conf:/conf/redis.conf'] }),
      'slave',
    ],
    [
      'undoes one where a script copies the file afresh',
      withFile({ command: 'sh -c "cp /conf/redis.conf /data/ && redis-server /data/redis.conf"' }),
      'slave',
    ],
  ])('%s', async (_, files, role) => {
    const lab = await started(files);
    expect(await lab.survives()).toBe(true);
    await lab.do({ restart: 'r1' });
    await lab.advance(500);
    expect((await lab.command('r1', ['ROLE']))[0]).toBe(role);
  });

  test.each([
    [{ type: 'tmpfs', target: '/data' }, null],
    ['kept:/data', 'v'],
  ])('by Docker with the volume %j leaves %j', async (volume, value) => {
    const redis = { image: 'redis:7.2', command: '--appendonly yes', restart: 'always', volumes: [volume] };
    const lab = await started({
      'compose.yaml': JSON.stringify({ services: { redis }, volumes: { kept: {} } }),
    });
    await lab.command('m1', ['SET', 'k', 'v']);
    expect(await lab.survives()).toBe(true);
    expect(await lab.command('m1', ['GET', 'k'])).toBe(value);
  });
});

test('a replica that a command attached comes back as a master', async () => {
  const helper = { image: 'redis:7.2', command: 'redis-cli -h copy replicaof db 6379' };
  const lab = await started(composed({ copy: { command: 'redis-server' }, others: { helper } }));
  expect(await lab.command('r1', ['INFO', 'replication'])).toContain('master_link_status:up');
  await lab.do({ restart: 'r1' });
  await lab.advance(1000);
  expect(await lab.command('r1', ['INFO', 'replication'])).toContain('role:master');
});

describe('Redis never rewrites an included file', () => {
  const including = (name, line) => {
    const files = configs();
    return { ...files, [name]: files[name].replace(line, 'include more.conf'), 'more.conf': line };
  };

  test('so replicaof in one makes a promoted replica a replica again', async () => {
    const lab = await started(including('replica.conf', 'replicaof 10.1.0.1 6379'));
    expect(await lab.takesWrites()).toBe(true);
    expect(await lab.survives()).toBe(true);
    await lab.do({ restart: 'r1' });
    await lab.advance(1000);
    expect(await lab.command('r1', ['INFO', 'replication'])).toContain('role:slave');
  });

  test('so a sentinel whose monitor line is in one cannot start twice', () => {
    const files = including('sentinel-1.conf', 'sentinel monitor shop 10.1.0.1 6379 2');
    expect(topologyOf(files).nodes.s1.failsAt).toBe('restart');
    expect(notesOf(files, 'warning')).toEqual([expect.stringContaining('Duplicate master name')]);
  });
});
