import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { createLab } from '../../lab.ts';
import { composed, configs, started, WATCH } from './test-deployments.ts';
import { imported, notesOf } from './testing.ts';

// Each test imports a deployment and runs it, so that a fault is seen to do what it does to real Redis.

const sha256 = (text) => createHash('sha256').update(text).digest('hex');
const PUBLISHED = { db: { ports: ['7001:6379'] }, copy: { ports: ['7002:6379'] } };
const BY_MACHINE = WATCH.replace('db 6379', '192.0.2.7 7001');
const announcing = (port) => `--replica-announce-ip 192.0.2.7 --replica-announce-port ${port}`;

describe('a sound deployment serves, and fails over', () => {
  test.each(
    Object.entries({
      'in Compose': composed(),
      'from config files': configs(),
      'with one password everywhere': composed({
        both: '--requirepass pw --masterauth pw',
        conf: `${WATCH}sentinel auth-pass shop pw\nrequirepass other`,
      }),
      'with ACL users, one of them given by its hash': configs({
        both: `user default off\nuser app on >a ~app:* +get +set\nuser peer on #${sha256('p w')} ~* &* +@all -flushall\nmasteruser peer\nmasterauth "p w"`,
        watch: 'sentinel auth-user shop peer\nsentinel auth-pass shop "p w"',
      }),
      'with a user of Redis 6, which may use every channel': composed({
        both: '--user peer on ">pw" "~*" +@all',
        db: { image: 'redis:6.2' },
        copy: { image: 'redis:6.2' },
        conf: `${WATCH}sentinel auth-user shop peer\nsentinel auth-pass shop pw`,
      }),
      "with Valkey's names for its settings": composed({
        both: '--requirepass pw --primaryauth pw',
        db: { image: 'valkey/valkey:9' },
        copy: { image: 'valkey/valkey:9' },
        watch: { image: 'valkey/valkey:9' },
        conf: `${WATCH}sentinel auth-pass shop pw\nSENTINEL primary-reboot-down-after-period shop 0`,
      }),
      "with a sentinel's user, who needs no keys": composed({
        conf: `${WATCH}user default off\nuser ops on >pw &* +@all\nsentinel sentinel-user ops\nsentinel sentinel-pass pw`,
      }),
      'with replicas that the sentinels know by name': composed({
        others: { third: { image: 'redis:7.2', command: '--replicaof db 6379 --replica-priority 200' } },
        conf: `${WATCH}sentinel known-replica shop copy 6379\nsentinel known-replica shop third 6379`,
      }),
      'with an ACL file': {
        ...configs({
          both: `aclfile /etc/users.acl\nmasterauth "it's"`,
          watch: `sentinel auth-pass shop "it's"`,
        }),
        'users.acl': `user default on >it's ~* &* +@all\r\n`,
      },
      'with a renamed command that the sentinels are told of': composed({
        both: '--rename-command SLAVEOF xyzzy',
        conf: `${WATCH}sentinel rename-command shop SLAVEOF XYZZY`,
      }),
      'with protected mode that a password lifts': configs({
        both: 'requirepass pw\nmasterauth pw',
        watch: 'sentinel auth-pass shop pw',
      }),
      'with sentinels on a second network that the servers are on too': composed({
        db: { networks: ['default', 'ops'] },
        copy: { networks: ['ops'] },
        watch: { networks: ['ops'] },
        top: { networks: { ops: {} } },
      }),
      'through published ports that it announces': composed({
        db: { ...PUBLISHED.db, flags: announcing(7001) },
        copy: { ...PUBLISHED.copy, flags: `--replicaof 192.0.2.7 7001 ${announcing(7002)}` },
        conf: BY_MACHINE,
      }),
      'on one machine, over loopback': {
        'master.conf': 'bind 127.0.0.1\nport 7001\nrepl-diskless-sync-delay 0',
        'replica.conf': 'bind 127.0.0.1\nport 7002\nreplicaof 127.0.0.1 7001',
        ...Object.fromEntries(
          [1, 2, 3].map((each) => [
            `s${each}.conf`,
            `port 700${each + 2}\n${WATCH.replace('db 6379', 'localhost 7001')}`,
          ]),
        ),
      },
      'beside an unrelated server with a module and a password of its own': composed({
        others: { cache: { image: 'redis:7.2', command: '--loadmodule /x.so --requirepass z' } },
      }),
    }),
  )('%s', async (_, files) => {
    expect(imported(files).scenario.imported.unknowns).toBeUndefined();
    expect(notesOf(files, 'warning')).toEqual([]);
    const lab = await started(files);
    expect(await lab.takesWrites()).toBe(true);
    expect(await lab.survives()).toBe(true);
    expect((await lab.command('r1', ['ROLE']))[0]).toBe('master');
  });
});

describe('a deployment that serves, but cannot fail over', () => {
  const NO_REPLICA = '-failover-abort-no-good-slave';
  test.each([
    [
      'a replica announces loopback',
      composed({ copy: { flags: '--replica-announce-ip 127.0.0.1' } }),
      NO_REPLICA,
    ],
    [
      'a replica announces a closed port',
      composed({ copy: { flags: '--replica-announce-port 7002' } }),
      NO_REPLICA,
    ],
    ['a replica has the wrong port', composed({ copy: { flags: '--replicaof db 6380' } }), NO_REPLICA],
    [
      "a replica has an address that is no container's, and the master publishes that port",
      composed({
        db: { ports: ['6379:6379'], networks: { default: { ipv4_address: '10.5.0.2' } } },
        copy: { flags: '--replicaof 10.5.0.9 6379' },
      }),
      NO_REPLICA,
    ],
    [
      'a replica on its own machine looks on loopback',
      configs({ replica: 'replicaof 127.0.0.1 6379' }),
      NO_REPLICA,
    ],
    ['a replica has the wrong name', composed({ copy: { flags: '--replicaof bd 6379' } }), NO_REPLICA],
    [
      'a replica looks on its own loopback',
      composed({ copy: { flags: '--replicaof localhost 6379' } }),
      NO_REPLICA,
    ],
    ['a replica listens on loopback alone', composed({ copy: { flags: '--bind 127.0.0.1' } }), NO_REPLICA],
    [
      'a replica binds an address that it lacks',
      composed({ copy: { flags: '--bind 10.9.9.9' } }),
      'Cannot assign',
    ],
    ['a replica is protected by default', configs({ both: '', master: 'protected-mode no' }), NO_REPLICA],
    [
      'a replica behind a published port does not announce it',
      composed({
        ...PUBLISHED,
        copy: { ...PUBLISHED.copy, flags: '--replicaof 192.0.2.7 7001' },
        conf: BY_MACHINE,
      }),
      NO_REPLICA,
    ],
    [
      'masterauth is missing',
      composed({ both: '--requirepass pw', conf: `${WATCH}sentinel auth-pass shop pw` }),
      'NOAUTH',
    ],
    [
      'masterauth differs in its case',
      composed({ both: '--requirepass pw --masterauth PW', conf: `${WATCH}sentinel auth-pass shop pw` }),
      'WRONGPASS',
    ],
    [
      'SLAVEOF is renamed away',
      composed({ both: '--rename-command SLAVEOF ""' }),
      '-failover-abort-slave-timeout',
    ],
    [
      'the sentinels are told another new name',
      composed({
        both: '--rename-command SLAVEOF a1',
        conf: `${WATCH}sentinel rename-command shop SLAVEOF a2`,
      }),
      '-failover-abort-slave-timeout',
    ],
    [
      'the sentinels were copied with their id',
      composed({ conf: `${WATCH}sentinel myid ${'a'.repeat(40)}` }),
      '+sdown',
    ],
  ])('%s', async (_, files, line) => {
    const lab = await started(files);
    expect(await lab.takesWrites()).toBe(true);
    expect(await lab.survives()).toBe(false);
    expect(await lab.log()).toContain(line);
  });
});

describe('a deployment that never works still runs, and shows why', () => {
  test.each([
    [
      "Sentinel's config is read-only",
      composed({ watch: { command: 'redis-sentinel /etc/watch.conf' } }),
      'is not writable',
    ],
    [
      'names are not resolved',
      composed({ conf: WATCH.replace(/.*\n/, '') }),
      "Can't resolve instance hostname",
    ],
    [
      'the sentinels are on another network',
      composed({ watch: { networks: ['ops'] }, top: { networks: { ops: {} } } }),
      "Failed to resolve hostname 'db'",
    ],
    [
      'the sentinels have the wrong port',
      composed({ conf: WATCH.replace('6379', '6380') }),
      '+sdown master shop',
    ],
    ['the master is told to follow itself', composed({ db: { flags: '--replicaof db 6379' } }), '+monitor'],
    ['the master listens on loopback alone', configs({ master: 'bind 127.0.0.1' }), 'Connection refused'],
    ['protected mode is left at its default', configs({ both: '' }), 'DENIED'],
  ])('%s', async (_, files, line) => {
    expect(notesOf(files, 'warning')).not.toEqual([]);
    const lab = await started(files);
    expect(await lab.takesWrites()).toBe(false);
    expect(await lab.log()).toContain(line);
  });
});

test('the console, redis-cli and programs log in as the application does', async () => {
  const files = composed({
    both: '--requirepass pw --masterauth pw',
    conf: `${WATCH}sentinel auth-pass shop pw\nrequirepass other`,
  });
  const programs = [{ name: 'api', code: "await redis.set('k', 'v')" }];
  const lab = await createLab({ ...imported(files).scenario, programs });
  await lab.advance(1000);
  expect(await lab.command('m1', ['GET', 'k'])).toBe('v');
  expect(await lab.command('m1', ['redis-cli', 'GET', 'k'])).toContain('v');
  expect(await lab.command('s1', ['SENTINEL', 'CKQUORUM', 'shop'])).toContain('OK 3 usable');
});

test('each setting keeps its file, its line and its spelling', () => {
  const { sources } = imported(configs({ replica: 'slave-priority 0' })).scenario.imported;
  expect(sources.r1.settings['replica-priority']).toEqual({
    file: 'replica.conf',
    line: 4,
    spelling: 'slave-priority',
  });
  expect(sources.s2.settings.monitor).toEqual({ file: 'sentinel-2.conf', line: 2 });
  expect(imported(composed()).scenario.imported.sources.r1).toMatchObject({
    settings: { replicaof: { file: 'compose.yaml', as: 'flag' } },
    additions: { as: 'flag' },
  });
});
