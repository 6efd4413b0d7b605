import type { Shell } from '../shell.ts';

/** As much of a node as choosing its master needs. */
export interface Placeable {
  readonly id: string;
  readonly label: string;
  readonly link: { address: { host: string } };
  masterId: string | undefined;
}

type Console = Pick<Shell, 'print' | 'host'>;

export const FEWEST_MASTERS = 3;
/** A replica beside its master is far worse than two replicas beside each other. */
const BESIDE_MASTER = 10_000;
const SWAPS_PER_REPLICA = 100;

function hostOf(node: Placeable): string {
  return node.link.address.host;
}

/** One node from each host, then a second from each, and so on: the first few are then far apart. */
export function interleaveByHost<N extends Placeable>(nodes: readonly N[]): N[] {
  const hosts = nodes.map(hostOf);
  const turnOf = (index: number): number =>
    hosts.slice(0, index).filter((host) => host === hosts[index]).length;
  return nodes
    .map((node, index) => ({ node, turn: turnOf(index), hostRank: hosts.indexOf(hosts[index]) }))
    .sort((a, b) => a.turn - b.turn || a.hostRank - b.hostRank)
    .map(({ node }) => node);
}

export function assignReplicas(
  shell: Console,
  masters: readonly Placeable[],
  replicas: readonly Placeable[],
  countEach: number,
): void {
  // Starting from the second gives each master another host's node, where hosts hold equally many.
  const free = [...replicas.slice(1), ...replicas.slice(0, 1)];
  const assignTo = (master: Placeable): void => {
    const elsewhere = free.findIndex((node) => hostOf(node) !== hostOf(master));
    const [replica] = free.splice(Math.max(0, elsewhere), 1);
    replica.masterId = master.id;
    shell.print(`Adding replica ${replica.label} to ${master.label}`);
  };
  for (const master of masters) for (let count = 0; count < countEach; count++) assignTo(master);
  if (free.length > 0) shell.print('Adding extra replicas...');
  for (let turn = 0; free.length > 0; turn++) assignTo(masters[turn % masters.length]);
  separate(shell, masters, replicas);
}

/** Swaps replicas' masters at random, keeping each swap that makes shards share hosts no more than before. */
function separate(shell: Console, masters: readonly Placeable[], replicas: readonly Placeable[]): void {
  const masterHosts = new Map(masters.map((master) => [master.id, hostOf(master)]));
  const crowding = (): number => {
    const places = new Set(replicas.map((node) => `${node.masterId} ${hostOf(node)}`));
    const besideMaster = replicas.filter((node) => masterHosts.get(node.masterId ?? '') === hostOf(node));
    return besideMaster.length * BESIDE_MASTER + replicas.length - places.size;
  };
  let best = crowding();
  if (best === 0) return;
  shell.print('>>> Trying to optimize slaves allocation for anti-affinity', 'heading');
  const random = shell.host.random('anti-affinity');
  for (let left = SWAPS_PER_REPLICA * Math.min(replicas.length, 100); left > 0 && best > 0; left--) {
    const [a, b] = [0, 1].map(() => replicas[random.below(replicas.length)]);
    const swap = (): unknown => ([a.masterId, b.masterId] = [b.masterId, a.masterId]);
    swap();
    const now = crowding();
    if (now > best) swap();
    else best = now;
  }
  if (best === 0) shell.print('[OK] Perfect anti-affinity obtained!', 'success');
  else if (best >= BESIDE_MASTER)
    shell.print('[WARNING] Some slaves are in the same host as their master', 'warning');
  else shell.print('[WARNING] Some slaves of the same master are in the same host', 'warning');
}
