// What an application and an operator see of a real deployment.
import { Redis } from 'ioredis';
import { PASSWORD } from '../../e2e/deployments/builders.ts';
import type { Process } from './processes.ts';

type Endpoint = Pick<Process, 'ip' | 'port'>;

/** One command on a connection of its own. An error is returned, as it is what the application would see. */
async function ask({ ip, port }: Endpoint, command: string, ...args: string[]): Promise<unknown> {
  const client = new Redis(port, ip, {
    protocol: 2,
    enableReadyCheck: false,
    disableClientInfo: true,
    retryStrategy: null,
    commandTimeout: 5000,
  }).on('error', () => {});
  // A server without a password refuses AUTH, and then takes the command.
  client.call('auth', PASSWORD).catch(() => {});
  const reply = await client.call(command, ...args).catch((error: unknown) => error);
  client.disconnect();
  return reply;
}

export async function infoOf(node: Endpoint, section: string): Promise<string> {
  return String(await ask(node, 'info', section));
}

/** Whether a sentinel has found this many replicas and other sentinels, and has heard the replicas' INFO. */
export async function hasFound(sentinel: Process, replicas: number, sentinels: number): Promise<boolean> {
  const info = await infoOf(sentinel, 'sentinel');
  if (!new RegExp(`status=ok.*slaves=${replicas},sentinels=${sentinels}`).test(info)) return false;
  const known = await ask(sentinel, 'sentinel', 'replicas', masterNameIn(info));
  return String(known).match(/master-link-status,ok/g)?.length === replicas;
}

/** Whether a cluster node finds all well, and sees slots on every one of this many masters. */
export async function servesCluster(node: Process, masterCount: number): Promise<boolean> {
  const info = String(await ask(node, 'cluster', 'info'));
  return info.includes('cluster_state:ok') && info.includes(`cluster_size:${masterCount}\r`);
}

function masterNameIn(info: string): string {
  return /name=([^,]+)/.exec(info)?.[1] ?? '';
}

/** The node that the first sentinel to answer names as the master. */
async function entranceOf(running: readonly Process[]): Promise<Endpoint | undefined> {
  const sentinels = running.filter(({ role }) => role === 'sentinel');
  for (const sentinel of sentinels) {
    const [, ip, port] = /address=([\d.]+):(\d+)/.exec(await infoOf(sentinel, 'sentinel')) ?? [];
    if (ip) return { ip, port: Number(port) };
  }
  return undefined;
}

/** Sends a command on one key to its master, as a Sentinel or a Cluster client would. Says who answered. */
export async function call(
  running: readonly Process[],
  isCluster: boolean,
  command: string,
  ...args: string[]
): Promise<{ reply: unknown; by?: Endpoint }> {
  const first = isCluster ? running.at(-1) : await entranceOf(running);
  if (!first) return { reply: new Error('No sentinel answers.') };
  const reply = await ask(first, command, ...args);
  const [, ip, port] = /MOVED \d+ ([\d.]+):(\d+)/.exec(String(reply)) ?? [];
  if (!ip) return { reply, by: first };
  const by = { ip, port: Number(port) };
  return { reply: await ask(by, command, ...args), by };
}
