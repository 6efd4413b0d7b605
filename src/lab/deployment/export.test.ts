import { expect, test } from 'vitest';
import { checkScenario } from '../scenario/check.ts';
import { exportDeployment } from './export.ts';
import { importDeployment } from './import/import.ts';

const exported = (topology) => exportDeployment(checkScenario({ version: 1, topology }));

test.each([
  { mode: 'standalone', masters: 2, config: { maxmemory: '8mb', save: '' } },
  {
    mode: 'replication',
    masters: 1,
    replicas: 3,
    spares: 1,
    nodes: { r3: { replicaOf: 'r1', label: 'a $b: c' } },
  },
  {
    mode: 'sentinel',
    masters: 2,
    replicas: [2, 1],
    sentinels: 3,
    quorum: 2,
    sentinelConfig: { 'down-after-milliseconds': 5000 },
    nodes: {
      m1: { host: 'a', autoRestart: 1000, masterName: 'shop' },
      m2: { quorum: 3, sentinelConfig: { 'parallel-syncs': 2 } },
      r2: { host: 'no', autoRestart: 2500, config: { 'replica-priority': 10 } },
      s1: { host: 'a', supervisor: 'docker' },
    },
  },
  { mode: 'cluster', masters: 3, replicas: 1, spares: 1, config: { appendonly: 'yes' } },
  {
    mode: 'cluster',
    masters: 2,
    replicas: 1,
    nodes: {
      m1: { slots: '100-16383' },
      m2: { slots: '0-9 11-99' },
      r1: { replicaOf: 'm2' },
      r2: { replicaOf: 'm1' },
    },
  },
])('%#: importing an export gives the same topology', (topology) => {
  const files = exported(topology).files.map(({ path, content }) => ({ name: path, content }));
  expect(importDeployment(files).scenario.topology).toEqual(topology);
});

test('whatever the scenario says, real servers stay on loopback and in their folders', () => {
  const config = {
    bind: '0.0.0.0',
    'Protected-Mode': 'no',
    dir: '/etc',
    logfile: '/etc/motd',
    'enable-debug-command': 'yes',
  };
  const { files, remarks } = exported({ mode: 'standalone', config });
  expect(Buffer.from(files.at(-1).content).toString()).toBe('port 7001\nbind 127.0.0.1\n');
  expect(remarks.at(-1).en).toContain(Object.keys(config).join(', '));
});

const COMPOSE = `services:
  primary:
    image: redis:7.2
    command: redis-server --requirepass hunter2 --maxmemory 8mb
    tmpfs: /data
`;

test('an export of an import says what became of its passwords, and names the facts that it leaves out', () => {
  const { scenario } = importDeployment([{ name: 'compose.yaml', content: COMPOSE }], {
    zones: { m1: 'east' },
  });
  const { files, remarks } = exportDeployment(scenario, { owner: '501:20' });
  const [compose, , config] = files.map(({ content }) => Buffer.from(content).toString());
  expect(config).toMatch(/^requirepass password-1$/m);
  expect(config).toMatch(/^maxmemory 8mb$/m);
  expect(remarks.map(({ en }) => en).join('\n')).toMatch(/stand-ins[^]*container networks.*temporary.*zones/);
  for (const { en } of remarks) expect(compose).toContain(`# ${en}\n`);
  expect(compose).toContain('user: ${REDSCOPE_USER:-501:20}');
});

test.each([
  [{}, 'no passwords'],
  [{ requirepass: 'mine' }, 'in plain text'],
])('with the settings %o, an export says "%s"', (config, words) => {
  expect(exported({ mode: 'standalone', config }).remarks[0].en).toContain(words);
});
