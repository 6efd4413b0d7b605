// Starts a deployment on real servers, loses its first master in one of the drill's ways, and says what came of it.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, rmSync, chmodSync, openSync, closeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Deployment } from '../../e2e/deployments/pairs/pair.ts';
import type { RowVerdict } from '../../src/lab/deployment/drill/report.ts';
import { redisProgram } from '../redis-server.ts';
import { call, hasFound, infoOf, servesCluster } from './application.ts';
import { layOut, type Process } from './processes.ts';

/** `successorRestarts` begins with the master's loss for good, so that is not played apart. */
export type Way = 'crash' | 'successorRestarts' | 'host' | 'zone';

/** Long enough for a second election. */
const PATIENCE_MS = 45_000;
const POLL_MS = 700;
/** The drill lets a master lose the writes of its last 2 s. */
const SAFE_AGE_MS = 2500;
/** Root may write to a read-only file, so root runs the servers as nobody. */
const USER = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : {};
/** In slot 3300, which is the first master's. */
const KEY = 'b';

const children = new Set<ChildProcess>();
process.once('exit', () => children.forEach((child) => child.kill('SIGKILL')));

export function waysOf({ files, hosts, zones }: Deployment): Way[] {
  const isCompose = 'compose.yaml' in files;
  const applies: Record<Way, boolean> = {
    crash: isCompose,
    successorRestarts: true,
    host: !isCompose || hosts !== undefined,
    zone: zones !== undefined,
  };
  return (Object.keys(applies) as Way[]).filter((way) => applies[way]);
}

async function comesTrue(isSo: () => Promise<boolean>, withinMs = PATIENCE_MS): Promise<boolean> {
  const deadlineMs = performance.now() + withinMs;
  while (!(await isSo())) {
    if (performance.now() > deadlineMs) return false;
    await sleep(POLL_MS);
  }
  return true;
}

class RealDrill {
  private readonly started = new Map<Process, ChildProcess>();
  private readonly nodes: Process[];
  private readonly isCluster: boolean;

  constructor(
    private readonly deployment: Deployment,
    private readonly processes: Process[],
  ) {
    this.nodes = processes.filter(({ role }) => role !== 'creator');
    this.isCluster = !processes.some(({ role }) => role === 'sentinel');
  }

  async play(way: Way): Promise<RowVerdict> {
    await this.boot();
    if (!(await comesTrue(() => this.write('old'), 5000))) return 'broken';
    await sleep(SAFE_AGE_MS);
    const [master] = this.nodes;
    await Promise.all(this.lostWith(master, way).map((node) => this.stop(node, 'SIGKILL')));
    if (way === 'crash') this.start(master);
    let successor = await this.recovery();
    if (successor && way === 'successorRestarts') {
      // The failover has to be over, or the restart would be a second fault within it.
      await comesTrue(() => this.isWhole());
      await this.stop(successor, 'SIGTERM');
      this.start(successor);
      successor = await this.recovery();
      this.start(master);
    }
    if (!successor) return this.deployment.maxOutageMs ? 'tooSlow' : 'staysDown';
    const isWhole = await comesTrue(() => this.isWhole());
    if (!(await this.recovery())) return 'staysDown';
    const { reply } = await call(this.running, this.isCluster, 'get', `{${KEY}}old`);
    if (reply !== 'written') return 'losesData';
    return isWhole ? 'recovers' : 'cannotRejoin';
  }

  async end(): Promise<void> {
    await Promise.all([...this.started.keys()].map((node) => this.stop(node, 'SIGKILL')));
  }

  private get running(): Process[] {
    return this.nodes.filter((node) => this.started.has(node));
  }

  /** A broken deployment never settles. It is drilled all the same, to see what harm its fault does. */
  private async boot(): Promise<void> {
    const servers = this.nodes.filter(({ role }) => role === 'server');
    const sentinels = this.nodes.filter(({ role }) => role === 'sentinel');
    servers.forEach((server) => this.start(server));
    await comesTrue(() =>
      this.holdsForAll(servers, async (node) => /role:/.test(await infoOf(node, 'replication'))),
    );
    this.processes.filter(({ role }) => role !== 'server').forEach((other) => this.start(other));
    await comesTrue(
      async () =>
        (await this.isWhole()) &&
        (await this.write('first')) &&
        (await this.holdsForAll(sentinels, (node) => hasFound(node, servers.length - 1, sentinels.length))),
    );
  }

  private lostWith(master: Process, way: Way): Process[] {
    const { zones = {} } = this.deployment;
    const placeOf = ({ name, host = '' }: Process): string =>
      way === 'zone' ? zones[host] : way === 'host' ? host : name;
    return this.nodes.filter((node) => placeOf(node) === placeOf(master));
  }

  private async write(name: string): Promise<boolean> {
    return (await call(this.running, this.isCluster, 'set', `{${KEY}}${name}`, 'written')).reply === 'OK';
  }

  /** The master that takes writes again, if one does in time. */
  private async recovery(): Promise<Process | undefined> {
    if (!(await comesTrue(() => this.write('new'), this.deployment.maxOutageMs))) return undefined;
    const { by } = await call(this.running, this.isCluster, 'get', KEY);
    return this.running.find(({ ip, port }) => ip === by?.ip && port === by.port);
  }

  /** Every server that runs is a replica in step with its master, or a master that has data to serve. */
  private async isWhole(): Promise<boolean> {
    const servers = this.running.filter(({ role }) => role === 'server');
    const infos = await Promise.all(servers.map((server) => infoOf(server, 'replication')));
    const masterCount = infos.filter((info) => info.includes('role:master')).length;
    const followerCount = infos.filter((info) => info.includes('master_link_status:up')).length;
    const onlineCount = infos.join('').split('state=online').length - 1;
    const isEachPlaced = masterCount + followerCount === servers.length && onlineCount === followerCount;
    if (!this.isCluster) return isEachPlaced && masterCount === 1;
    return isEachPlaced && (await this.holdsForAll(servers, (node) => servesCluster(node, masterCount)));
  }

  private async holdsForAll(nodes: Process[], isSo: (node: Process) => Promise<boolean>): Promise<boolean> {
    return (await Promise.all(nodes.map(isSo))).every(Boolean);
  }

  private start(node: Process): void {
    const { command, folder, engine, isVolatile } = node;
    if (isVolatile) for (const name of readdirSync(folder)) rmSync(join(folder, name), { recursive: true });
    const PATH = [dirname(redisProgram('redis-server', engine)), process.env.PATH].join(delimiter);
    const log = openSync(`${folder}-${node.role}.log`, 'a');
    const child = spawn('sh', ['-c', command], {
      cwd: folder,
      env: { PATH },
      stdio: ['ignore', log, log],
      ...USER,
    });
    closeSync(log);
    children.add(child);
    this.started.set(node, child);
    child.once('exit', () => {
      children.delete(child);
      this.started.delete(node);
    });
  }

  private async stop(node: Process, signal: NodeJS.Signals): Promise<void> {
    const child = this.started.get(node);
    if (child?.kill(signal)) await once(child, 'exit');
  }
}

/** `block` must differ among the drills that run at one time. */
export async function realVerdict(deployment: Deployment, way: Way, block: number): Promise<RowVerdict> {
  const root = mkdtempSync(join(tmpdir(), 'redscope-deployment-'));
  const drill = new RealDrill(deployment, await layOut(deployment, root, block));
  try {
    return await drill.play(way);
  } finally {
    await drill.end();
    for (const name of readdirSync(root)) chmodSync(join(root, name), 0o777);
    rmSync(root, { recursive: true });
  }
}
