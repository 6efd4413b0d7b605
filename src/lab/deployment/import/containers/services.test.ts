import { describe, expect, test } from 'vitest';
import { imported } from '../testing.ts';
import { read, settingsOf } from './testing.ts';

const MONITOR = 'sentinel monitor m 10.0.0.1 6379 2';
const service = (fields, image = 'redis:7.2') =>
  `services:\n  a:\n    image: ${image}\n    ${fields.join('\n    ')}\n`;
const only = (fields, files = {}, image = 'redis:7.2') =>
  read({ 'compose.yaml': service(fields, image), ...files });
const scripted = (script, files = {}, image = 'redis:7.2') =>
  read({
    'compose.yaml': `${service(['entrypoint: /in/start.sh', 'volumes: [./in:/in:ro]', 'environment: { ROLE: replica }'], image)}  db: { image: "redis:7.2", networks: { default: { ipv4_address: 10.0.0.1 } } }`,
    'in/start.sh': script,
    ...files,
  });
const doubtsOf = (result) => result.notes('unknown', 'missing', 'refused');

describe("a sentinel's file", () => {
  test.each([
    ['read-only', ['volumes: [./s.conf:/etc/s.conf:ro]']],
    ['read-only', ['configs: [{ source: s, target: /etc/s.conf }]\nconfigs: { s: { file: ./s.conf } }']],
    ['unsavable', ['volumes: [./s.conf:/etc/s.conf]']],
    ['writable', ['volumes: [.:/etc]']],
  ])('%#: is %s', (access, fields) => {
    const { instances } = only(['command: redis-sentinel /etc/s.conf', ...fields], { 's.conf': MONITOR });
    expect(instances[0].configFile).toMatchObject({ access, isRegenerated: false, place: { line: 5 } });
  });

  test.each([
    ['read-only', ''],
    ['unsavable', 'RUN chown redis:redis /etc/redis/s.conf'],
    ['writable', 'RUN chmod -R 777 /etc/redis'],
    ['writable', 'CMD ["redis-sentinel", "/etc/redis/s.conf"]'],
  ])('%#: that root copied into the image is %s', (access, line) => {
    const { instances } = read({
      'compose.yaml': 'services:\n  a: { build: . }',
      Dockerfile: `FROM redis:7.2\nCOPY s.conf /etc/redis/\nCMD ["redis-server", "/etc/redis/s.conf", "--sentinel"]\n${line}`,
      's.conf': MONITOR,
    });
    expect(instances[0].configFile.access).toBe(access);
  });
});

test.each([
  ['volume', []],
  ['bind', ['volumes: [./d:/data]']],
  ['tmpfs', ['volumes: [{ type: tmpfs, target: /data }]']],
  ['tmpfs', ['tmpfs: /data']],
  ['read-only', ['volumes: [./d:/data:ro]']],
  ['read-only', ['user: "1234"']],
  ['layer', ['command: --dir /tmp']],
  ['read-only', ['command: --dir /tmp', 'read_only: true']],
  ['tmpfs', ['command: sh -c "rm -rf /data/*; redis-server"']],
])('%#: data is kept in a %s', (kind, fields) => {
  expect(only(fields).instances[0].storage.kind).toBe(kind);
});

test('containers have the names, addresses and ports that Docker gives them', () => {
  const { instances } = read({
    'shop/compose.yaml': `services:
  db:
    image: redis
    hostname: Store
    networks: { back: { aliases: [old], ipv4_address: 10.0.0.1 } }
    ports: ['127.0.0.1:7000:6379']
  copy: { image: redis, command: --replicaof first 6379, links: ['db:first'], extra_hosts: ['out:host-gateway'] }
  side: { image: redis, command: --port 1, network_mode: 'service:db' }
networks: { back: {} }`,
  });
  const [db, copy, side] = instances.map(({ container }) => container);
  expect(db.networks).toMatchObject([
    { network: 'shop_back', names: ['db', 'shop-db-1', 'store', 'old'], address: '10.0.0.1' },
  ]);
  expect(db.ports).toMatchObject([{ hostAddress: '127.0.0.1', published: 7000, target: 6379 }]);
  expect(copy).toMatchObject({
    networks: [{ network: 'shop_default', isStatic: false }],
    extraHosts: [{ name: 'out' }],
  });
  expect(settingsOf(instances[1])).toEqual(['replicaof db 6379']);
  expect(side.networks).toBe(db.networks);
});

test('a setting has the line that it is written on, in a command of many lines', () => {
  const { instances } = only(['command: >', '  redis-server', '  --hz 20', '  --port 7000']);
  expect(instances[0].settings).toMatchObject([{ line: 6, isFlag: true }, { line: 7 }]);
});

describe('a script', () => {
  test.each([
    [
      'sed on a template',
      `sed "s/@IP@/$(getent hosts db | awk '{print $1}')/" /in/t > /tmp/c; exec redis-server /tmp/c`,
    ],
    [
      'envsubst',
      'apt-get install gettext; sed s/@IP@/\\$IP/ /in/t | IP=10.0.0.1 envsubst > c; redis-server c',
    ],
    [
      'ping',
      `apt-get install iputils-ping; redis-server --replicaof $(ping -c1 db | head -1 | cut -d'(' -f2 | cut -d')' -f1) 6379`,
    ],
    [
      'host',
      `apt-get install host; redis-server --replicaof $(host db | awk '/has address/ { print $NF }') 6379`,
    ],
    [
      'the last line of nslookup',
      `apt-get install dnsutils; redis-server --replicaof $(nslookup db | grep Address | tail -n1 | awk '{ split($2, a, "#"); print a[1] }') 6379`,
    ],
    [
      'a name that Compose makes up',
      `redis-server --replicaof $(getent hosts any-folder-db-1 | cut -d' ' -f1) 6379`,
    ],
    ['a test for a program', 'command -v getent && redis-server --replicaof 10.0.0.1 6379'],
    [
      'nslookup',
      `apt-get install dnsutils; redis-server --replicaof $(nslookup db | awk '/^Address: / { print $2 }') 6379`,
    ],
    ['a here-document', 'cat > c.conf <<END\nreplicaof 10.0.0.1 6379\nEND\nexec docker-entrypoint.sh c.conf'],
    [
      'a branch',
      'if [ "$ROLE" = replica ]; then set -- --replicaof 10.0.0.1 6379; fi\nexec redis-server "$@"',
    ],
    [
      'a wait for an answer',
      'until redis-cli -h db ping; do sleep 1; done\nredis-server --replicaof 10.0.0.1 6379',
    ],
    [
      'a wait that may give up',
      `set -e
      ready() { for i in 1 2 3; do redis-cli -h db info | grep -q role:master && return 0; sleep 1; done; return 1; }
      ready || { echo "gave up at $(date)"; exit 1; }
      while ! curl -s http://db; do n=$((n + 1)); done
      redis-server --replicaof 10.0.0.1 6379 &
      wait`,
    ],
  ])('is followed through %s', (_, script) => {
    const result = scripted(script, { 'in/t': 'replicaof @IP@ 6379\n' });
    expect([result.summary[0], doubtsOf(result), result.instances[0].exit]).toEqual([
      'a, replicaof 10.0.0.1 6379',
      [],
      undefined,
    ]);
  });

  test("gives each copy of a service its own container's address", () => {
    const { instances } = only([
      'scale: 2',
      `command: sh -c 'redis-server --replica-announce-ip $$(hostname -i)'`,
    ]);
    const addresses = instances.map(({ container }) => container.networks[0].address);
    expect(instances.map((each) => each.value('replica-announce-ip'))).toEqual([...new Set(addresses)]);
  });

  test.each([
    `tail -1 /etc/hosts | cut -f1`,
    `ifconfig eth0 | grep 'inet addr' | cut -d: -f2 | awk '{ print $1 }'`,
    `ip -4 addr show eth0 | awk '$1 == "inet" { sub(/\\/.*/, "", $2); print $2 }'`,
    `ping -c1 a | awk -F'[()]' '/PING/ { print $2 }'`,
  ])('finds its own address with %s', (line) => {
    const [node] = scripted(
      `redis-server --replica-announce-ip $(${line})`,
      {},
      'redis:7.2-alpine',
    ).instances;
    expect(node.value('replica-announce-ip')).toBe(node.container.networks[0].address);
  });

  test.each([
    ['an awk program that writes a file', `awk 'BEGIN { print "hz 1" > "c" }'\nredis-server`, ':1 awk'],
    ['a program that is not known', 'echo hello\npython3 prepare.py\nredis-server', ':2 python3'],
    [
      'a line that is written on a guess',
      'touch c\ncurl -s db | grep -q x && echo "save 1 1" > c\nredis-server c',
      ':2 start.sh',
    ],
    ['a start on a guess', 'if curl db; then redis-server; else redis-server --hz 1; fi', ':1 redis-server'],
    ['options that are not known', 'redis-server --hz 1 $(curl db)', ':1 redis-server'],
    ['a sed program that is not known', 'echo "hz 1" > c\nsed -i "N;P" c\nredis-server c', ':2 start.sh'],
    ['a program that the image lacks', 'envsubst < /dev/null\nredis-server', ':1 envsubst'],
    ['a file that was not given', 'cp /in/lost.conf c\nredis-server c', ':5 ./in/lost.conf'],
    ['a wait that never ends', 'until getent hosts nobody; do sleep 1; done\nredis-server', ':1 a'],
    ['broken quotes', 'redis-server\necho "', ':2 sh'],
  ])('is unknown with %s', (_, script, doubt) => {
    expect(doubtsOf(scripted(script))).toEqual([expect.stringContaining(doubt)]);
  });

  test.each([
    ['afresh', `echo "${MONITOR}" > c`, { configFile: { isRegenerated: true }, exit: undefined }],
    ['once', `[ -f c ] || echo "${MONITOR}" > c`, { configFile: { isRegenerated: false }, exit: undefined }],
    ['by adding to it', `echo "${MONITOR}" >> c`, { exit: { at: 'restart', place: { line: 1 } } }],
  ])("may write a sentinel's file %s", (_, line, facts) => {
    expect(scripted(`${line}\nredis-sentinel c`).instances[0]).toMatchObject(facts);
  });

  test('that adds a replicaof line whenever there is none undoes a promotion', () => {
    const { instances } = scripted('grep -qs replicaof c || echo "replicaof db 6379" >> c\nredis-server c');
    expect(instances[0].replicaOf.isFlag).toBe(true);
  });
});

test.each([
  ['--daemonize yes', /background/],
  ['--dir /var/lib/redis', /no folder/],
  ['--logfile /var/log/redis/redis.log', /its log/],
])('a container with %s exits', (options, why) => {
  expect(only([`command: ${options}`]).instances[0].exit).toMatchObject({
    at: 'start',
    why: { en: expect.stringMatching(why) },
  });
});

describe('a script that edits a mounted file', () => {
  const editing = (joiner, mount) =>
    only(
      [
        `command: sh -c "sed -i s/@HZ@/20/ /c/r.conf ${joiner} redis-server /c/r.conf"`,
        `volumes: [${mount}]`,
      ],
      {
        'c/r.conf': 'hz @HZ@',
      },
    );

  test.each([
    ['./c/r.conf:/c/r.conf', /mounted by itself/],
    ['./c:/c:ro', /read-only/],
  ])('stops there with the mount %s', (mount, why) => {
    const result = editing('&&', mount);
    expect([result.summary, doubtsOf(result)]).toEqual([['a, hz 20'], []]);
    expect(result.instances[0].exit).toMatchObject({ at: 'start', why: { en: expect.stringMatching(why) } });
  });

  test('goes on with the file unchanged, if it ignores the error', () => {
    expect(editing(';', './c/r.conf:/c/r.conf').summary).toEqual(['a, hz @HZ@']);
  });

  test('succeeds when the folder is mounted', () => {
    const { summary, instances } = editing('&&', './c:/c');
    expect([summary, instances[0].exit]).toEqual([['a, hz 20'], undefined]);
  });
});

test('a script stops where it writes into a folder that the image lacks', () => {
  const { summary, instances } = scripted(
    'set -e\necho "hz 1" > /etc/redis/r.conf\nredis-server /etc/redis/r.conf',
  );
  expect([summary[0], instances[0].exit]).toMatchObject(['a, hz 1', { at: 'start', place: { line: 2 } }]);
});

test.each([
  ['#!/bin/bash\nset -e', 'echo a | grep b | cat', true],
  ['#!/bin/bash\nset -eo pipefail', 'echo a | grep b | cat', false],
  ['#!/bin/bash -e\nset -o pipefail', 'echo a | grep b | cat', false],
  ['#!/bin/bash\nset -eo pipefail', 'echo a | grep a | cat', true],
  ['#!/bin/bash\nset -euo pipefail\nset +o pipefail', 'echo a | grep b | cat', true],
  ['#!/bin/sh\nset -o pipefail', 'true', false],
  ['#!/bin/bash', 'echo $ABSENT', true],
  ['#!/bin/bash\nset -u', 'echo $ABSENT', false],
  ['#!/bin/bash -eu', 'echo ${ABSENT}', false],
  ['#!/bin/bash\nset -u', 'echo $ROLE ${ABSENT:-a} "$@"', true],
])('whether a script that begins %j is sure to get past `%s`: %s', (head, line, isSure) => {
  const result = scripted(`${head}\n${line}\nredis-server --hz 20`);
  expect(doubtsOf(result)).toHaveLength(isSure ? 0 : 1);
});

test("a Dockerfile's arguments, variables, stages and RUN lines make its image", () => {
  const result = read({
    'compose.yaml':
      'services:\n  a: { build: { context: img, args: { HZ: 30 } }, environment: { PORT: 7001 } }',
    'img/Dockerfile': `ARG TAG=6.2
FROM redis:\${TAG}-alpine AS base
ARG HZ=10
ENV PORT=7000 \\
    CONF=/etc/r.conf
RUN apk add --no-cache bash && echo "hz $HZ" > $CONF
FROM base
COPY go /usr/local/bin/
ENTRYPOINT ["go"]
CMD ["redis-server"]`,
    'img/go': '#!/bin/bash\nexec "$@" "$CONF" --port "$PORT"',
  });
  expect([result.summary, result.instances[0].version, doubtsOf(result)]).toEqual([
    ['a, hz 30, port 7001'],
    '6.2',
    [],
  ]);
});

test.each([
  ['redis:7.2.5-alpine', 'used'],
  ['registry.example/mirror/redis:7.2', 'used'],
  ['redis:6.2', 'assumed'],
  ['redis/redis-stack-server', 'assumed'],
  ['someone/redis-ha:1', 'unknown'],
])('the image %s is %s', (image, status) => {
  expect(only([], {}, image).notes(status)).toContain(`compose.yaml:3 image: ${image}`);
});

test('other services, with files that were not given, raise no doubt', () => {
  const result = read({
    'compose.yaml': `${service([])}  web: { build: ./web, env_file: web.env, command: ./serve }\n  redis-ui: { image: redis/redisinsight }`,
  });
  expect([result.summary, doubtsOf(result)]).toEqual([['a'], []]);
});

test.each([
  [
    'create.sh',
    'nodes=\nfor i in 1 2 3; do nodes="$nodes n$i:700$i"; done\ndocker exec n1 redis-cli --cluster create $nodes',
  ],
  ['Makefile', 'up:\n\t@docker compose exec n1 redis-cli --cluster create \\\n\t\tn1:7001 n2:7002 n3:7003\n'],
])("a cluster's nodes are taken from %s", (name, text) => {
  expect(read({ [name]: text }).creations[0].words.slice(-3)).toEqual(['n1:7001', 'n2:7002', 'n3:7003']);
});

test.each([
  ['an image with both roles', 'node1: { image: someone/redis-sentinel-kit }'],
  ['a script that ends before Redis', 'a: { image: redis, command: sh -c "exit 1; redis-server --hz 1" }'],
  ['an image that is not known', 'master: { image: someone/redis-sentinel-kit }'],
  [
    'a template that an unknown program fills in',
    'a: { image: redis, command: sh -c "echo hz @HZ@ > c; fill c; redis-server c" }',
  ],
  [
    'a cluster that is made from the wrong loopback',
    'a: { image: redis, command: redis-cli --cluster create 127.0.0.1:1 127.0.0.1:2 127.0.0.1:3 }',
  ],
])('%s is unknown, and is not refused', (_, line) => {
  expect(imported({ 'compose.yaml': `services:\n  ${line}` }).scenario.imported.unknowns[0].line).toBe(2);
});

test('the oldest form of Compose file, with no services key, is read', () => {
  const text =
    'master:\n  image: redis:3\nslave:\n  image: redis:3\n  command: --slaveof db 6379\n  links: [master:db]';
  expect(read({ 'docker-compose.yml': text }).summary).toEqual(['master', 'slave, replicaof master 6379']);
});

test('an image that is not known is taken to be built from the only Dockerfile that no service uses', () => {
  const dockerfile = 'FROM redis:7.2\nCMD ["--hz", "20"]';
  const result = only([], { 'img/Dockerfile': dockerfile }, 'my-redis');
  expect([result.summary, doubtsOf(result), result.notes('assumed')]).toEqual([
    ['a, hz 20'],
    [],
    ['compose.yaml:3 image: my-redis'],
  ]);
  expect(
    doubtsOf(only([], { 'a/Dockerfile': dockerfile, 'b/Dockerfile': dockerfile }, 'my-redis')),
  ).toHaveLength(1);
});

test('a README creates a cluster only of servers that are set up for one', () => {
  const readme = {
    'README.md': "# Steps\n\nDon't skip this:\n\n```\n$ redis-cli --cluster create a:1 \\\n  b:1 c:1\n```\n",
  };
  expect(only(['command: --cluster-enabled yes'], readme).creations).toMatchObject([
    { line: 6, words: { length: 6 } },
  ]);
  expect(only([], readme).creations).toEqual([]);
});

test('a server of any version cannot save a config that lies in a folder of root', () => {
  const dockerfile =
    'FROM redis\nRUN echo "hz 20" > /etc/r.conf && chmod 777 /etc/r.conf\nCMD ["/etc/r.conf"]';
  const { instances } = read({ 'compose.yaml': 'services:\n  a: { build: . }', Dockerfile: dockerfile });
  expect(instances[0].configFile.access).toBe('unsavable');
});

test.each([
  ['-a right', 0],
  ['-a wrong', 1],
  ['', 1],
])('a container that creates a cluster with "%s" raises %i doubts', (login, count) => {
  const maker = `  maker: { image: redis, command: redis-cli ${login} --cluster create a:6379 --cluster-yes }`;
  const result = read({
    'compose.yaml': service(['command: --cluster-enabled yes --requirepass right']) + maker,
  });
  expect(doubtsOf(result)).toHaveLength(count);
});
