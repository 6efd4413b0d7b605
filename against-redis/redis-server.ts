import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

const HOW_TO_GET_ONE = `Install Redis 7.2, for example with
  micromamba create -n redis -c conda-forge redis-server=7.2.5
and put its redis-server on PATH, or name it in REDIS_SERVER.`;

const killers = new Set<() => void>();
process.once('exit', () => killers.forEach((kill) => kill()));

export interface RealRedis {
  port: number;
  /** Where it keeps its files. */
  dir: string;
  child: ChildProcess;
  /** Kills it, and removes the folder unless that was given. */
  stop(): Promise<void>;
}

export interface RealRedisOptions {
  /** More arguments, such as `['--appendonly', 'yes']`. */
  args?: readonly string[];
  /** A sentinel cannot start without one. */
  configFile?: string;
  /** By default a free one. */
  port?: number;
  /** By default a new temporary folder. */
  dir?: string;
}

/** The path of `redis-server`, or of a tool beside it such as `redis-benchmark`. */
export function redisProgram(name = 'redis-server'): string {
  const server = process.env.REDIS_SERVER;
  if (!server) return name;
  return name === 'redis-server' ? server : join(dirname(server), name);
}

/** Throws, saying how to get one, unless there is a Redis 7.2 to run. */
export function redisVersion(): string {
  const { stdout } = spawnSync(redisProgram(), ['--version'], { encoding: 'utf8' });
  const version = /v=(\S+)/.exec(stdout ?? '')?.[1];
  if (version?.startsWith('7.2.')) return version;
  const problem = version
    ? `This redis-server is ${version}, which answers differently.`
    : 'Found no redis-server.';
  throw new Error(`${problem} ${HOW_TO_GET_ONE}`);
}

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

/** A real server on loopback, with no save rules and with DEBUG allowed. It ends with this process. */
export async function startRedis(options: RealRedisOptions = {}): Promise<RealRedis> {
  redisVersion();
  const port = options.port ?? (await freePort());
  const dir = options.dir ?? mkdtempSync(join(tmpdir(), 'redscope-redis-'));
  const args = [
    '--bind',
    '127.0.0.1',
    '--port',
    String(port),
    '--dir',
    dir,
    '--save',
    '',
    '--enable-debug-command',
    'yes',
  ];
  // SORT ALPHA follows the locale.
  const child = spawn(
    redisProgram(),
    [...(options.configFile ? [options.configFile] : []), ...args, ...(options.args ?? [])],
    {
      env: { ...process.env, LC_ALL: 'C' },
    },
  );
  const kill = (): void => {
    child.kill('SIGKILL');
    if (!options.dir) rmSync(dir, { recursive: true, force: true });
  };
  killers.add(kill);
  const ended = once(child, 'exit');
  await untilReady(child);
  return {
    port,
    dir,
    child,
    async stop() {
      killers.delete(kill);
      kill();
      await ended;
    },
  };
}

function untilReady(child: ChildProcess): Promise<void> {
  return new Promise((resolve, reject) => {
    let log = '';
    const read = (chunk: Buffer): void => {
      log = log.slice(-4000) + String(chunk);
      if (/Ready to accept connections|Sentinel ID is/.test(log)) resolve();
    };
    child.stdout?.on('data', read);
    child.stderr?.on('data', read);
    child.once('close', () => reject(new Error(`redis-server did not start:\n${log}`)));
  });
}
