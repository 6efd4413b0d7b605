import { describe, expect, test } from 'vitest';
import { notesOf, topologyOf } from '../testing.ts';
import { read, settingsOf } from './testing.ts';

const doubtsOf = (result) => result.notes('unknown', 'missing', 'refused');
const helped = (script, services, helper = '') => ({
  'compose.yaml': `services:
  ${services.join('\n  ')}
  helper: { image: "redis:7.2", command: bash /in/go.sh, volumes: [./in:/in], ${helper} }`,
  'in/go.sh': script,
  'b/redis.conf': 'hz 20',
  's/sentinel.conf': 'port 26379',
});
const PAIR = [
  'a: { image: "redis:7.2", networks: { default: { ipv4_address: 10.0.0.1 } } }',
  'b: { image: "redis:7.2", command: /c/redis.conf --requirepass secret, volumes: [./b:/c] }',
];
const CLI = 'redis-cli -h b -a secret';

describe('replicaof', () => {
  test('from a helper is in no file, unless it is saved', () => {
    const optionsAfter = (script) => topologyOf(helped(script, PAIR)).nodes.r1;
    expect(optionsAfter(`${CLI} slaveof a 6379`)).toMatchObject({
      attachedLive: true,
      config: { replicaof: 'a 6379' },
    });
    expect(optionsAfter(`${CLI} slaveof a 6379; ${CLI} config rewrite`).attachedLive).toBeUndefined();
  });

  test("from the server's own script acts as a flag", () => {
    const result = read(helped('redis-server &\nsleep 1\nredis-cli replicaof a 6379\nwait', PAIR));
    expect([result.instances[2].replicaOf.isFlag, doubtsOf(result)]).toEqual([true, []]);
  });

  test.each([
    ['has the wrong password', 'redis-cli -h b -a other replicaof a 6379'],
    ['goes to no server', `${CLI} -p 1 replicaof a 6379`],
    ['may not be sent', `curl a && ${CLI} replicaof a 6379`],
    ['is sent for ever', `while true; do ${CLI} replicaof a 6379; sleep 5; done`],
    ['is sent by a helper that always restarts', `${CLI} replicaof a 6379`, 'restart: always'],
    ['may come before the server listens', 'redis-server & redis-cli replicaof a 6379; wait'],
    ['names a master that is not known', `${CLI} replicaof $(curl a) 6379`],
  ])('is unknown if it %s', (_, script, helper = '') => {
    expect(doubtsOf(read(helped(script, PAIR, helper)))).toEqual(['in/go.sh:1 redis-cli replicaof']);
  });
});

test.each([
  [`${CLI} config set masterauth x; ${CLI} config rewrite`, 0],
  [`${CLI} config set masterauth x`, 1],
  [`${CLI} config set port 1; ${CLI} config rewrite`, 1],
  [`${CLI} config set loglevel debug`, 0],
])('%s raises %i doubts', (script, count) => {
  expect(doubtsOf(read(helped(script, PAIR)))).toHaveLength(count);
});

describe('sentinel monitor', () => {
  const watching = (host, mount = './s:/c') =>
    read(
      helped(
        `s="redis-cli -h s -p 26379 sentinel"\n$s monitor m ${host} 6379 1\n$s set m failover-timeout 9000`,
        [...PAIR, `s: { image: "redis:7.2", command: redis-sentinel /c/sentinel.conf, volumes: [${mount}] }`],
      ),
    );

  test('becomes a line of the file that the sentinel saves', () => {
    expect(settingsOf(watching('10.0.0.1').instances[2]).slice(1)).toEqual([
      'sentinel monitor m 10.0.0.1 6379 1',
      'sentinel failover-timeout m 9000',
    ]);
  });

  test('is unknown for a name that the sentinel may not resolve, or a file that it cannot save', () => {
    expect(doubtsOf(watching('a'))).toHaveLength(2);
    expect(doubtsOf(watching('10.0.0.1', './s/sentinel.conf:/c/sentinel.conf'))).toHaveLength(2);
  });
});

describe('a cluster', () => {
  const NODES = [1, 2, 3, 4, 5, 6].map(
    (n) =>
      `n${n}: { image: "redis:7.2", command: --cluster-enabled yes, networks: { default: { ipv4_address: 10.0.0.${n} } } }`,
  );
  const CREATE = 'redis-cli --cluster create n1:6379 n2:6379 n3:6379 --cluster-yes';
  const byHand = ({ meet = '10.0.0.$i', last = '200 16383' } = {}) => `
    for i in 2 3 4 5 6; do redis-cli -h n1 cluster meet ${meet} 6379; done
    redis-cli -h n1 cluster addslots {0..99}
    redis-cli -h n2 cluster addslots $(seq 100 199)
    redis-cli -h n3 cluster addslotsrange ${last}
    redis-cli -h n4 cluster replicate $(redis-cli -h n3 cluster myid)
    redis-cli -h n5 cluster replicate $(redis-cli -h n1 cluster nodes | grep myself | cut -d' ' -f1)
    redis-cli -h n6 cluster replicate $(redis-cli -h n1 cluster nodes | awk '/10.0.0.2:/ { print $1 }')`;
  const layoutOf = (script) => {
    const files = helped(script, NODES);
    expect(notesOf(files, 'unknown')).toEqual([]);
    const { nodes } = topologyOf(files);
    return [1, 2, 3].map((n) => {
      const replica = [1, 2, 3].find((each) => (nodes[`r${each}`].replicaOf ?? `m${each}`) === `m${n}`);
      return [nodes[`m${n}`].label, nodes[`r${replica}`].label, nodes[`m${n}`].slots].join(' ').trim();
    });
  };

  test('can be joined by hand', () => {
    expect(layoutOf(byHand())).toEqual(['n1 n5 0-99', 'n2 n6 100-199', 'n3 n4 200-16383']);
  });

  test('can be wiped, created, and then given replicas', () => {
    const script = `redis-cli -h n1 cluster reset; ${CREATE}
      redis-cli --cluster add-node n4:6379 n1:6379 --cluster-slave --cluster-master-id $(redis-cli -h n2 cluster myid)
      for i in 5 6; do redis-cli --cluster add-node n$i:6379 n1:6379 --cluster-slave; done`;
    expect(layoutOf(script)).toEqual(['n1 n5', 'n2 n4', 'n3 n6']);
  });

  test.each([
    ['a slot that nobody has', byHand({ last: '201 16383' })],
    ['a slot that two are given', byHand({ last: '199 16383' })],
    ['a meeting by name', byHand({ meet: 'n$i' })],
    [
      'a master that is not known',
      `${CREATE}; redis-cli --cluster add-node n4:6379 n1:6379 --cluster-slave --cluster-master-id abc`,
    ],
    ['a reset after its creation', `${CREATE}; redis-cli -h n1 cluster reset`],
  ])('is unknown with %s', (_, script) => {
    expect(notesOf(helped(script, NODES), 'unknown')).not.toEqual([]);
  });
});
