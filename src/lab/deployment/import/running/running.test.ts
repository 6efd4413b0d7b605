import { describe, expect, test } from 'vitest';
import { ENGINE_NAMES } from '../../../../shared/engines.ts';
import { rosterOf } from '../../../scenario/roster.ts';
import { importDeployment } from '../import.ts';
import { bare, onThreeMachines, OUTPUTS, outputsOf, PORTS, recorded, TRANSCRIPT } from './testing.ts';

function read(pastes: string | Record<string, string>, options: object = { restart: 'nothing' }) {
  const files = Object.entries(typeof pastes === 'string' ? { pasted: pastes } : pastes);
  const { scenario, notes } = importDeployment(
    files.map(([name, content]) => ({ name, content })),
    options,
  );
  const said = (wanted) =>
    notes.filter(({ status }) => status === wanted).map(({ subject, why }) => `${subject} | ${why?.en}`);
  return {
    scenario,
    topology: scenario?.topology,
    notes,
    unknown: said('unknown'),
    assumed: said('assumed'),
    refused: said('refused'),
  };
}

/** Each node's role, host and decisive settings, which do not depend on how it was pasted. */
function outlineOf({ topology }) {
  return rosterOf(topology).map(({ name, host, config }) => {
    const all = { ...topology.config, ...config };
    return name.startsWith('s') ? [name, host] : [name, host, all.appendonly, all['replica-priority']];
  });
}

const INTENDED = outlineOf(read(TRANSCRIPT));

test.each(ENGINE_NAMES)('what the collecting commands print on %s is read whole', (engine) => {
  const { scenario, topology, unknown, notes } = read(recorded(`sentinel-${engine}`));
  expect(unknown).toEqual([]);
  expect(topology).toMatchObject({ mode: 'sentinel', masters: 1, replicas: 2, sentinels: 3 });
  expect(topology.engine ?? 'redis-7.2').toBe(engine);
  expect(topology.config).toMatchObject({ appendonly: 'yes', save: '' });
  expect(topology.config).not.toHaveProperty('maxmemory-policy');
  expect(topology.nodes.r2.config['replica-priority']).toBe(10);
  expect(JSON.stringify(topology)).toContain('"down-after-milliseconds":3000');
  expect(JSON.stringify([scenario, notes])).not.toContain('walrus');
});

test.each(['no-raw', 'no-raw-3', 'raw-3', 'json', 'csv'])('redis-cli’s %s form needs no prompts', (form) => {
  const { topology, unknown, assumed } = read(recorded(`form-${form}`));
  expect(unknown).toEqual([]);
  expect(topology).toMatchObject({ mode: 'sentinel', replicas: 2, sentinels: 3 });
  expect(topology.config).toMatchObject({ 'min-replicas-to-write': 1, save: '' });
  expect(JSON.stringify(topology)).toContain('"down-after-milliseconds":3000');
  expect(assumed.join('\n')).toMatch(/sentinel 3 \|/);
});

describe('however it is pasted, it is the same deployment', () => {
  const byCommand = (command) =>
    OUTPUTS.filter((output) => output.includes(`> ${command}`))
      .map(bare)
      .join('');
  test.each(
    Object.entries({
      'with Windows line ends': TRANSCRIPT.replace(/\r?\n/g, '\r\n'),
      'in a code fence, without blank lines': `\`\`\`\n${TRANSCRIPT.replace(/\n\s*\n/g, '\n').replace(/.*COMMAND INFO.*\n/g, '')}\`\`\``,
      'without prompts': OUTPUTS.filter((output) => !output.includes('COMMAND'))
        .map(bare)
        .join(''),
      'after shell prompts': TRANSCRIPT.replace(/^127\.0\.0\.1:(\d+)> /gm, 'ops@db:~$ redis-cli -p $1 '),
      'a command at a time': ['INFO', 'CONFIG', 'SENTINEL MASTERS'].map(byCommand).join(''),
      twice: TRANSCRIPT + TRANSCRIPT,
      'a file for each node': Object.fromEntries(PORTS.map((port, node) => [`${port}.txt`, outputsOf(node)])),
      'a file for each output': Object.fromEntries(
        ['INFO', 'CONFIG', 'SENTINEL MASTERS']
          .flatMap((command) =>
            PORTS.map((_, node) => [`node${node}/${command}.txt`, bare(outputsOf(node, command))]),
          )
          .filter(([, text]) => !/^(AUTH.*\n)?ERR/.test(text)),
      ),
    }),
  )('%s', (_, pastes) => {
    const found = read(pastes);
    expect(found.unknown).toEqual([]);
    expect(outlineOf(found)).toEqual(INTENDED);
  });
});

test.each([
  ['at its own address', onThreeMachines(TRANSCRIPT)],
  ['on its own machine', onThreeMachines(TRANSCRIPT).replace(/^10\.0\.0\.\d(:\d+> )/gm, '127.0.0.1$1')],
  [
    'by a name that its peers do not use',
    onThreeMachines(TRANSCRIPT).replace(/^10\.0\.0\.(\d)(:\d+> )/gm, 'db$1.example$2'),
  ],
])('nodes on one port find their machines when each is asked %s', (_, paste) => {
  const found = read(paste);
  expect(found.unknown).toEqual([]);
  expect(outlineOf(found).map(([, host]) => host)).toEqual(
    [1, 2, 3, 1, 2, 3].map((last) => `10.0.0.${last}`),
  );
  expect(outlineOf(found)[2]).toEqual(['r2', '10.0.0.3', 'yes', 10]);
});

test('pods are placed on their Kubernetes nodes, which restart them', () => {
  const pods = [1, 2, 3].map(
    (number) => `# pod redis-${number} ip=10.0.0.${number} node=worker-${Math.min(number, 2)}\n`,
  );
  const found = read(
    pods.join('') + onThreeMachines(TRANSCRIPT).replace(/^10\.0\.0\.(\d)(:\d+> )/gm, 'redis-$1$2'),
    {},
  );
  expect(
    outlineOf(found)
      .map(([, host]) => host.at(-1))
      .join(''),
  ).toBe('122122');
  expect(JSON.stringify(found.topology)).toContain('"supervisor":"kubernetes"');
});

test('a cluster takes its layout from CLUSTER NODES, and its settings from the nodes that were asked', () => {
  const { topology, unknown } = read(recorded('cluster'));
  expect(unknown).toEqual([]);
  expect(topology).toMatchObject({
    mode: 'cluster',
    masters: 3,
    replicas: 1,
    config: { 'cluster-node-timeout': 2000 },
  });
  expect(read(recorded('cluster').replace(/^[\da-f]{40} .*\n/gm, '')).refused.join()).toContain(
    'Add the output of CLUSTER NODES',
  );
});

test('CONFIG GET alone is one running server, and never a redis.conf', () => {
  for (const paste of [
    bare(outputsOf(0, 'CONFIG')),
    recorded('form-raw-3')
      .replace(/^[^]*keyspace\r\n/i, '')
      .replace(/^name [^]*/m, ''),
  ]) {
    const { topology, refused } = read({ 'redis.conf': paste });
    expect(refused).toEqual([]);
    expect(topology).toMatchObject({
      mode: 'standalone',
      masters: 1,
      config: { 'min-replicas-to-write': 1 },
    });
  }
});

test.each([
  ['a link is down', recorded('link-down'), 'master_link_status:down'],
  ['a sentinel cannot reach a replica', TRANSCRIPT.replace('flags\nslave', 'flags\ns_down,slave'), 's_down'],
  [
    'a sentinel has met no other',
    TRANSCRIPT.replace('num-other-sentinels\n2', 'num-other-sentinels\n0'),
    'knows 1 sentinel',
  ],
  [
    'a sentinel knows a replica that has gone',
    TRANSCRIPT.replace('num-slaves\n2', 'num-slaves\n3'),
    'knows 3 replicas',
  ],
  ['a save has failed', TRANSCRIPT.replace('bgsave_status:ok', 'bgsave_status:err'), 'failed to write'],
  ['SLAVEOF is renamed', TRANSCRIPT.replace(/(COMMAND INFO slaveof\n)[^>]*\n(?=127)/, '$1\n'), 'SLAVEOF'],
  [
    'a node does not answer',
    `${TRANSCRIPT}10.0.0.9:6379> INFO\nNOAUTH Authentication required.\n`,
    '10.0.0.9:6379',
  ],
  [
    'a cluster’s master is failing',
    recorded('cluster').replace(/ master - /g, ' master,fail? - '),
    'failing',
  ],
  [
    'a managed service forbids CONFIG',
    `${bare(outputsOf(0, 'INFO'))}(error) ERR unknown command 'CONFIG'\n`,
    'no CONFIG GET',
  ],
  ['CONFIG GET is cut short', TRANSCRIPT.replace(/^masterauth\n.*\n/m, ''), 'lacks masterauth'],
  ['no sentinel is pasted', [0, 1, 2].map((node) => outputsOf(node)).join(''), 'No sentinel was pasted'],
  ['only sentinels are pasted', outputsOf(3), 'Only sentinels'],
  ['a sentinel gives only INFO', outputsOf(0) + outputsOf(3, 'INFO'), 'quorum or timers'],
])('it stays in the scenario as unknown that %s', (_, paste, words) => {
  expect(JSON.stringify(read(paste).scenario.imported.unknowns)).toContain(words);
});

test('what restarts a node must be said, unless every server would come back with its data', () => {
  const withoutAof = TRANSCRIPT.replaceAll('appendonly\nyes', 'appendonly\nno');
  expect(read(withoutAof, {}).unknown.join()).toContain('--restart');
  expect(read(withoutAof, { restart: 'systemd' })).toMatchObject({
    unknown: [],
    topology: { nodes: { m1: { autoRestart: 100 } } },
  });
  expect(read(TRANSCRIPT, {}).assumed.join()).toContain('Nothing is taken to restart');
});

test('a server with no config file keeps nothing that a sentinel tells it, and its flags may be a replica’s', () => {
  const paste = TRANSCRIPT.replace(/^config_file:.*/gm, 'config_file:');
  expect(read(paste)).toMatchObject({ unknown: [], topology: { nodes: { r1: { configFile: 'none' } } } });
  expect(read(paste.replace('master_replid2:0', 'master_replid2:a')).unknown.join()).toContain('--replicaof');
});

test('INFO alone gives the settings that it shows, and the replicas that it lists', () => {
  const { topology } = read(bare(outputsOf(0, 'INFO')).replace('maxmemory:0', 'maxmemory:1000000'));
  expect(topology).toMatchObject({
    mode: 'replication',
    replicas: 2,
    config: { appendonly: 'yes', maxmemory: 1_000_000 },
  });
});

test('a setting that the lab’s engine lacks is listed, and is no reason to refuse a server that runs', () => {
  const { topology, notes } = read(
    TRANSCRIPT.replace('\nappendonly\n', '\nsearch-timeout\n500\nappendonly\n'),
  );
  expect(topology.config.appendonly).toBe('yes');
  expect(notes).toContainEqual(expect.objectContaining({ status: 'notModelled', subject: 'search-timeout' }));
});

test('running nodes beside config files are refused, as they would count twice', () => {
  expect(read({ pasted: TRANSCRIPT, 'redis.conf': 'port 6379' }).refused.join()).toContain('counted twice');
});
