import { describe, expect, test } from 'vitest';
import { read, settingsOf } from './testing.ts';

const nodes = (options = '--cluster-enabled yes', count = 3) =>
  `services:\n${Array.from(
    { length: count },
    (_, index) =>
      `  n${index + 1}: { image: "redis:7.2", command: "${options}", networks: { default: { ipv4_address: 10.0.0.${index + 1} } } }\n`,
  ).join('')}`;
const listedBy = ({ creations }) =>
  creations.flatMap(({ words }) => words.filter((word) => /:\d+$/.test(word)));
const doubtsOf = (result) => result.notes('unknown', 'missing', 'refused');
const ADDRESSES = ['10.0.0.1:6379', '10.0.0.2:6379', '10.0.0.3:6379'];
const CREATE = `redis-cli --cluster create ${ADDRESSES.join(' ')}`;
const IP = '{{range .NetworkSettings.Networks}}{{.IPAddress}}{{end}}';

describe("a cluster's nodes are found", () => {
  test.each([
    [
      'docker inspect in a loop',
      {
        'up.sh': `for i in 1 2 3; do all="\${all:-} $(docker inspect -f '${IP}' shop-n$i-1):6379"; done\nredis-cli --cluster create $all`,
      },
    ],
    [
      'docker ps and the names of the first Compose',
      {
        'up.sh': `ids=$(docker ps | grep shop_n | awk '{ print $1 }')
        docker exec -it shop_n1_1 redis-cli --cluster create $(docker inspect --format='${IP}:6379' $ids)`,
      },
    ],
    [
      'docker compose ps and a network by name',
      {
        'up.sh': `docker compose -f compose.yaml ps -q | xargs docker inspect -f '{{(index .NetworkSettings.Networks "shop_default").IPAddress}}:6379' | xargs docker compose exec -T n1 redis-cli --cluster create`,
      },
    ],
    [
      'a look-up inside a container',
      {
        'up.sh': `docker-compose exec n1 sh -c 'redis-cli --cluster create $(for n in n1 n2 n3; do getent hosts $n | sed "s/ .*/:6379/"; done)'`,
      },
    ],
    [
      'a function that another script calls',
      {
        'up.sh': 'cd "$(dirname "$0")"\nPORT=6379\n. lib/cluster.sh\ncreate',
        'lib/cluster.sh':
          'create() {\n  echo "redis-cli --cluster create $(echo 10.0.0.{1..3}:$PORT)" > go\n  docker cp go n1:/tmp\n  docker exec n1 sh /tmp/go\n}',
      },
    ],
    [
      'the variables of a Makefile',
      {
        Makefile:
          'PORT ?= 6379\nFIRST := 10.0.0.1:$(PORT)\nup:\n\t@rest=$$(seq -f 10.0.0.%g:$(PORT) 2 3); \\\n\tredis-cli --cluster create $(FIRST) $$rest\ndown:\n\texit 1\n',
      },
    ],
    [
      'the second such line of a README',
      { 'README.md': `Use redis-cli --cluster create xxx\n\n1. Start it.\n2. ${CREATE} // then type yes\n` },
    ],
    ['code within a sentence of a README', { 'README.md': `Then run \`${CREATE}\`, and that's all.\n` }],
    [
      'a block of a README',
      {
        'README.md': `It's easy:\n\`\`\`sh\nport=6379\nredis-cli --cluster create 10.0.0.{1..3}:$port\n\`\`\`\n`,
      },
    ],
  ])('through %s', (_, files) => {
    expect(listedBy(read({ 'compose.yaml': nodes(), ...files }))).toEqual(ADDRESSES);
  });

  test('in a service whose profile is not chosen', () => {
    const result = read({
      'compose.yaml': `${nodes()}  init: { image: redis, profiles: [init], command: ${CREATE} }`,
    });
    expect([listedBy(result), result.notes('assumed')]).toEqual([
      ADDRESSES,
      expect.arrayContaining(['compose.yaml:5 init']),
    ]);
  });
});

test('the address outside the list of networks is empty, as it is in Docker', () => {
  const script = `redis-cli --cluster create $(docker inspect -f '{{.NetworkSettings.IPAddress}}:6379' n1 n2 n3)`;
  expect(listedBy(read({ 'compose.yaml': nodes(), 'up.sh': script }))).toEqual([':6379', ':6379', ':6379']);
});

test('a script that starts servers of its own does not create the cluster of the containers', () => {
  const script =
    'for p in 1 2 3; do redis-server --port $p & done\nredis-cli --cluster create 127.0.0.1:{1..3}';
  expect(read({ 'compose.yaml': nodes(), 'own.sh': script }).creations).toEqual([]);
});

describe('a replica that is added to a cluster', () => {
  const ADD = 'docker exec n1 redis-cli --cluster add-node n4:6379 n1:6379 --cluster-slave';
  const four = (files) => read({ 'compose.yaml': nodes(undefined, 4), ...files });

  test('by the script that creates it is followed', () => {
    const result = four({ 'up.sh': `${CREATE}\n${ADD}\nredis-cli -h n1 debug sleep 30` });
    expect([result.clusterSteps.map(({ kind }) => kind), doubtsOf(result)]).toEqual([
      ['meet', 'replicate'],
      [],
    ]);
  });

  test('by another script is unknown', () => {
    expect(doubtsOf(four({ 'up.sh': CREATE, 'grow.sh': ADD }))).toEqual(['grow.sh:1 grow.sh']);
  });
});

describe('a script that attaches replicas', () => {
  const ATTACH = 'docker compose exec n2 redis-cli replicaof n1 6379';

  test('is taken to have been run', () => {
    const result = read({ 'compose.yaml': nodes('--hz 20'), 'join.sh': ATTACH });
    expect([settingsOf(result.instances[1]), doubtsOf(result)]).toEqual([['hz 20', 'replicaof n1 6379'], []]);
  });

  test('is left out where the files attach them', () => {
    const result = read({ 'compose.yaml': nodes('--replicaof n3 6379'), 'repair.sh': ATTACH });
    expect([settingsOf(result.instances[1]), doubtsOf(result)]).toEqual([['replicaof n3 6379'], []]);
  });

  test.each([
    ['there is a second one', { 'a.sh': ATTACH, 'b.sh': ATTACH }],
    ['it detaches them again', { 'a.sh': `${ATTACH}\ndocker exec n2 redis-cli replicaof no one` }],
    ['it goes through ssh', { 'a.sh': 'ssh box redis-cli replicaof n1 6379' }],
    ['it is a README', { 'README.md': ATTACH }],
  ])('is unknown if %s', (_, files) => {
    expect(doubtsOf(read({ 'compose.yaml': nodes('--hz 20'), ...files }))).not.toEqual([]);
  });
});

test('a sentinel that is started by hand is unknown', () => {
  const files = {
    'compose.yaml': nodes('--hz 20'),
    'watch.sh': 'docker exec -d n1 redis-sentinel /etc/s.conf',
  };
  expect(doubtsOf(read(files))).toEqual(['watch.sh:1 watch.sh']);
});
