import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { createLab, type Reply } from '../../dist/index.js';
import { RealConnection } from '../../src/cli/compare/real-connection.ts';
import { encodeCommand } from '../../src/redis/protocol/encode.ts';
import { serve } from '../../e2e/cli/serve.ts';
import { redisProgram, startRedis } from '../../against-redis/redis-server.ts';
import { cpuSecondsOf } from '../cpu.ts';
import { benchmarkRate } from '../requests.ts';

export const REPLICAS = ['n1', 'n2'];
const NODES = ['m1', ...REPLICAS];
const SCENARIO = {
  version: 1,
  topology: { mode: 'standalone', spares: REPLICAS.length, config: { save: '' } },
} as const;

/** In a flood, a random number of twelve digits below the count. */
export const RANDOM = '__rand_int__';

/** Three servers, wherever they run. Traffic goes to `m1`. */
export interface Stage {
  ask(node: string, args: string[]): Promise<Reply>;
  /** Sends the commands that many times, pipelined. */
  flood(count: number, ...commands: string[][]): Promise<unknown>;
  subscribe(channel: string): Promise<unknown>;
  pause(ms: number): Promise<unknown>;
  /** Where the others find `m1`. */
  readonly master: string[];
  cpuSeconds(): Promise<number>;
  stop(): Promise<unknown>;
}

function pipeInput(count: number, commands: string[][]): string {
  const parts = commands.map(encodeCommand).join('').split(RANDOM);
  const random = (): string => String(Math.floor(Math.random() * count)).padStart(RANDOM.length, '0');
  return Array.from({ length: count }, () => parts.join(random())).join('');
}

/** `cpuSecondsOf` lags by a few milliseconds for a thread that is running. */
function cpuSecondsHere(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** Its time includes the simulated clients and network. */
export async function labStage(): Promise<Stage> {
  const lab = await createLab(SCENARIO);
  let subscriberCount = 0;
  let preparingSeconds = 0;
  return {
    ask: (node, args) => lab.command(node, args),
    async flood(count, ...commands) {
      preparingSeconds -= cpuSecondsHere();
      const input = `${pipeInput(count, commands)}RPUSH flooded yes\r\n`;
      preparingSeconds += cpuSecondsHere();
      await lab.do({ cli: '--pipe', node: 'm1', input });
      return lab.command('m1', ['BLPOP', 'flooded', 0]);
    },
    subscribe: (channel) =>
      lab.do({ run: `SUBSCRIBE ${channel}`, node: 'm1', client: `c${subscriberCount++}` }),
    pause: (ms) => lab.advance(ms),
    master: ['m1', '6379'],
    cpuSeconds: () => Promise.resolve(cpuSecondsHere() - preparingSeconds),
    stop: () => Promise.resolve(),
  };
}

function overTcp(ports: Record<string, number>): Omit<Stage, 'cpuSeconds' | 'stop'> {
  const connections = new Map(NODES.map((node) => [node, new RealConnection(ports[node])]));
  return {
    ask: (node, args) => new Promise((resolve) => connections.get(node)?.send(args, resolve)),
    flood(count, ...commands) {
      if (commands.length === 1)
        return benchmarkRate(ports.m1, [...`-P 16 -c 10 -n ${count} -r ${count}`.split(' '), ...commands[0]]);
      // redis-benchmark sends only one kind of command.
      const args = ['-h', '127.0.0.1', '-p', String(ports.m1), '--pipe'];
      const piping = promisify(execFile)(redisProgram('redis-cli'), args);
      piping.child.stdin?.end(pipeInput(count, commands));
      return piping;
    },
    subscribe(channel) {
      const socket = connect(ports.m1, '127.0.0.1').on('error', () => {});
      socket.write(encodeCommand(['SUBSCRIBE', channel]));
      return once(socket, 'data');
    },
    pause: sleep,
    master: ['127.0.0.1', String(ports.m1)],
  };
}

export async function servedStage(): Promise<Stage> {
  const served = await serve(SCENARIO);
  return {
    ...overTcp(served.ports),
    cpuSeconds: () => Promise.resolve(cpuSecondsOf(served.child.pid as number)),
    stop: () => served.stop(),
  };
}

export async function realStage(): Promise<Stage> {
  const servers = await Promise.all(NODES.map(() => startRedis()));
  const tcp = overTcp(Object.fromEntries(NODES.map((node, index) => [node, servers[index].port])));
  return {
    ...tcp,
    async cpuSeconds() {
      const forks = ((await tcp.ask('m1', ['INFO', 'cpu'])) as string).match(/(?<=_children:)[\d.]+/g) ?? [];
      const seconds = [
        ...forks.map(Number),
        ...servers.map(({ child }) => cpuSecondsOf(child.pid as number)),
      ];
      return seconds.reduce((sum, each) => sum + each);
    },
    stop: () => Promise.all(servers.map((server) => server.stop())),
  };
}
