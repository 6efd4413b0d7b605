import type { PlainReply } from '../../../src/redis/protocol/plain.ts';
import type { Comparison } from './comparison.ts';

/** What one server says of the lock. */
export interface LockAnswer {
  node: string;
  role: 'master' | 'replica';
  /** It would take a command about the lock: it does not redirect it. */
  isResponsible: boolean;
  owners: string[];
  /** Null without an expiry. */
  expiresMs: number | null;
  queue: string[];
}

/** Undefined when one that runs cannot say, because it is frozen, is loading or finds its cluster down. */
export async function askForLock(comparison: Comparison): Promise<LockAnswer[] | undefined> {
  const answers: LockAnswer[] = [];
  const { topology, locks } = comparison.run.scenario;
  const isCluster = topology.mode === 'cluster';
  for (const { name: node } of comparison.servers.filter(({ isUp }) => isUp)) {
    const ask = async (...args: string[]): Promise<PlainReply> =>
      comparison.awakeServers.some(({ name }) => name === node)
        ? comparison.ask(node, ...args)
        : { error: 'FROZEN' };
    const role = await ask('ROLE');
    if (isCluster) await ask('READONLY');
    // In a cluster, Redlock's copies have names of their own.
    const named = isCluster && locks?.kind === 'redlock' ? await ask('KEYS', 'lock:*') : ['lock'];
    if (!Array.isArray(role) || !Array.isArray(named)) return undefined;
    const key = (named.at(0) ?? 'none') as string;
    const type = named.length > 0 ? await ask('TYPE', key) : 'none';
    const isResponsible = !JSON.stringify(type).includes('MOVED');
    if (isResponsible && typeof type !== 'string') return undefined;
    const hasLock = isResponsible && type !== 'none';
    const owners = hasLock ? [await ask(type === 'hash' ? 'HKEYS' : 'GET', key)].flat() : [];
    const leftMs = hasLock ? await ask('PTTL', key) : -1;
    if (typeof leftMs !== 'number' || leftMs === -2 || owners.some((owner) => typeof owner !== 'string'))
      return undefined;
    const queue =
      isResponsible && locks?.kind === 'fair' ? await ask('LRANGE', '{lock}:queue', '0', '-1') : [];
    if (!Array.isArray(queue)) return undefined;
    const expiresMs = leftMs === -1 ? null : comparison.nowMs + leftMs;
    answers.push({
      node,
      role: role[0] === 'master' ? 'master' : 'replica',
      isResponsible,
      owners: owners as string[],
      expiresMs,
      queue: queue as string[],
    });
  }
  return answers;
}

/** The master that a worker would be sent to, if all who are asked agree on one that is running. */
export async function askForMaster(
  comparison: Comparison,
  answers: LockAnswer[],
): Promise<LockAnswer | undefined> {
  const { world, scenario, applied } = comparison.run;
  const masters = answers.filter(({ role, isResponsible }) => role === 'master' && isResponsible);
  // Without Sentinel or Cluster, workers go on dialling the address of a master that was replaced.
  const isFixed = ['standalone', 'replication'].includes(scenario.topology.mode);
  if (isFixed && applied.some((step) => 'replace' in step && step.replace === 'm1')) return undefined;
  if (scenario.topology.mode !== 'sentinel') return masters.length === 1 ? masters[0] : undefined;
  const named = new Set<string | undefined>();
  for (const { name, isSentinel } of world.nodes.values()) {
    if (!isSentinel) continue;
    const [host, port] = (await comparison.ask(
      name,
      'SENTINEL',
      'GET-MASTER-ADDR-BY-NAME',
      'mymaster',
    )) as string[];
    named.add(world.nodeAt({ host, port: Number(port) })?.name);
  }
  return named.size === 1 ? masters.find(({ node }) => named.has(node)) : undefined;
}
