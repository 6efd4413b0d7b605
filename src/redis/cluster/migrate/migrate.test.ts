import { describe, expect, it } from 'vitest';
import { Deployment } from '../../replication/testing.ts';

function pair(targetConfig = ''): Deployment {
  const servers = Deployment.of(1);
  servers.add('target', targetConfig);
  servers.on('m').run('MSET a 1 b 2');
  return servers;
}

describe('MIGRATE', () => {
  it('moves keys with their expiry into the chosen database, and replicates the deletion', () => {
    const servers = pair();
    servers.on('m').run('RPUSH list x y');
    servers.on('m').run('EXPIRE list 100');
    expect(servers.on('m').run('MIGRATE target 6379 "" 3 1000 KEYS a list absent')).toBe('OK');
    expect(servers.on('m').run('MIGRATE target 6379 a 3 1000')).toBe('NOKEY');
    const replies = ['SELECT 3', 'LRANGE list 0 -1', 'TTL list', 'TTL a'].map((line) =>
      servers.on('target').run(line),
    );
    expect(replies).toEqual(['OK', ['x', 'y'], 100, -1]);
    expect(servers.on('r1').run('KEYS *')).toEqual(['b']);
    expect(servers.info('m').migrate_cached_sockets).toBe(1);
    servers.advance(12_000);
    expect(servers.info('m').migrate_cached_sockets).toBe(0);
  });

  it('keeps exactly the keys that the target refused', () => {
    const servers = pair();
    servers.on('target').run('SET a old');
    expect(servers.on('m').run('MIGRATE target 6379 "" 0 1000 KEYS a b')).toEqual({
      error: 'ERR Target instance replied with error: BUSYKEY Target key name already exists.',
    });
    expect(servers.on('m').run('KEYS *')).toEqual(['a']);
    expect(servers.on('m').run('MIGRATE target 6379 a 0 1000 COPY REPLACE')).toBe('OK');
    expect(['m', 'target'].map((name) => servers.on(name).run('GET a'))).toEqual(['1', '1']);
  });

  it('authenticates', () => {
    const redis = pair('requirepass secret').on('m');
    expect(redis.run('MIGRATE target 6379 a 0 1000 AUTH wrong')).toEqual({
      error: expect.stringContaining('WRONGPASS'),
    });
    expect(redis.run('MIGRATE target 6379 a 0 1000 AUTH2 default secret')).toBe('OK');
  });

  it('holds the thread until its timeout, and then still has the key', () => {
    const servers = pair();
    const other = servers.connect('m');
    other.run('PING');
    servers.signal('target', 'sigstop');
    const migration = servers.on('m').send('MIGRATE target 6379 a 0 700');
    servers.advance(10);
    const startMs = servers.nowMs;
    expect(other.run('GET a')).toBe('1');
    expect(Math.round(servers.nowMs - startMs)).toBe(690);
    servers.advance(1);
    expect(migration.reply).toEqual({ error: 'IOERR error or timeout reading to target instance' });
  });

  it('reports a target that refuses, and redials one that has restarted', () => {
    const servers = pair();
    servers.on('m').run('MIGRATE target 6379 a 0 1000');
    servers.signal('target', 'sigkill');
    expect(servers.on('m').run('MIGRATE target 6379 b 0 1000')).toEqual({
      error: 'IOERR error or timeout writing to target instance',
    });
    servers.add('target');
    expect(servers.on('m').run('MIGRATE target 6379 b 0 1000')).toBe('OK');
  });
});
