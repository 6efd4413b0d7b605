import { expect, test } from 'vitest';
import { read } from './testing.ts';

const supervised = (config, lines = 'CMD ["supervisord", "-c", "/etc/s.conf"]', files = {}) =>
  read({
    'compose.yaml': 'services:\n  a: { build: ., restart: always, environment: { HZ: 20 } }',
    Dockerfile: `FROM redis:7.2\nRUN apt-get install supervisor\nCOPY s.conf /etc/\n${lines}`,
    's.conf': config,
    ...files,
  });
const FOREGROUND = '[supervisord]\nnodaemon=true ; or the container would stop\n';
const doubtsOf = (result) => result.notes('unknown', 'missing', 'refused');

test('each program that starts by itself is a node, with its variables filled in', () => {
  const result = supervised(`${FOREGROUND}
[program:many]
command=redis-server --port 70%(process_num)02d
  --hz %(ENV_HZ)s
numprocs=2
[program:one]
command=sh -c "exec redis-server --port $PORT"
environment=OTHER="a,b",PORT="7100"
autorestart=false
[program:off]
command=redis-server
autostart=false`);
  expect(result.summary).toEqual([
    'a:7000, port 7000, hz 20',
    'a:7001, port 7001, hz 20',
    'a:7100, port 7100',
  ]);
  expect(result.instances.map(({ restart }) => restart?.autoRestart)).toEqual([1000, 1000, undefined]);
  expect(doubtsOf(result)).toEqual([]);
});

test("the package's own config includes those in its folder", () => {
  const lines = 'COPY s.conf /etc/supervisor/conf.d/\nCMD ["/usr/bin/supervisord", "-n"]';
  const result = supervised('[program:r]\ncommand=redis-server --hz 1', lines);
  expect([result.summary, doubtsOf(result), result.instances[0].exit]).toEqual([['a, hz 1'], [], undefined]);
});

test('a container stops when supervisord goes into the background', () => {
  const { instances } = supervised('[supervisord]\n[program:r]\ncommand=redis-server');
  expect(instances[0].exit.at).toBe('start');
});

test('a server that goes into the background is not restarted', () => {
  const { instances } = supervised(`${FOREGROUND}[program:r]\ncommand=redis-server --daemonize yes`);
  expect(instances[0]).toMatchObject({ restart: undefined, exit: undefined });
});

test.each([
  ['one server', [7000], 'tmpfs'],
  ['several servers', [7000, 7001], 'volume'],
])('with %s, an entry script that wipes the data leaves it in a %s', (_, ports, kind) => {
  const programs = ports.map((port) => `[program:${port}]\ncommand=redis-server --port ${port}\n`);
  const { instances } = supervised(
    FOREGROUND + programs.join(''),
    'CMD rm -rf /data/*; supervisord -c /etc/s.conf',
  );
  expect(instances[0].storage.kind).toBe(kind);
});

test.each([
  ['a program that is not known', 'command=redis-server\n[program:x]\ncommand=python3 tune.py'],
  ['a variable that is not set', 'command=redis-server --hz %(ENV_NONE)s'],
  ['no command', 'user=redis'],
])('%s is unknown', (_, lines) => {
  expect(doubtsOf(supervised(`${FOREGROUND}[program:r]\n${lines}`))).toHaveLength(1);
});
