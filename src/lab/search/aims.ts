import type { Fault, FaultKind } from '../../shared/faults.ts';
import type { Random } from '../../sim/random.ts';
import { drawFault, type Targets } from '../chaos/faults.ts';
import type { World } from '../world/world.ts';

/** The faults that end their target's process. */
export const TAKEDOWNS: readonly FaultKind[] = ['kill', 'stop', 'restart', 'powerOff', 'wipe'];
const CLIENT_KINDS: readonly FaultKind[] = ['pause', 'cut', 'slow', 'kill', 'restart'];

export function namesOf(members: readonly { name: string }[]): string[] {
  return members.map(({ name }) => name);
}

export function targetsIn(world: World): Targets {
  const nodes = [...world.nodes.values()];
  const callers = [...world.loads.values(), ...world.programs.values()];
  return {
    nodes: namesOf(nodes),
    clients: namesOf(callers.filter(({ kind }) => kind !== 'database')),
    sentinels: namesOf(nodes.filter(({ isSentinel }) => isSentinel)),
    replicas: namesOf(nodes.filter(({ server }) => server?.isReplica)),
  };
}

/** Whether a fault of that kind has anything to strike. */
export function canHappen(
  kind: FaultKind,
  { nodes, clients, sentinels, replicas }: Targets,
  isCluster: boolean,
): boolean {
  if (kind === 'failover') return sentinels.length > 0 || (isCluster && replicas.length > 0);
  if (kind === 'dropReply') return clients.length > 0;
  return nodes.length > 0 && (kind !== 'cut' || nodes.length + clients.length > 1);
}

/** A fault of that kind, most often on one of the `favoured` nodes. */
export function aimedFault(
  random: Random,
  kind: FaultKind,
  favoured: readonly string[],
  all: Targets,
): Fault {
  const luck = random.fraction();
  const hitsClient =
    kind === 'dropReply' || (luck > 0.85 && CLIENT_KINDS.includes(kind) && all.clients.length > 0);
  const target = random.pick(
    hitsClient ? all.clients : luck < 0.65 && favoured.length > 0 ? favoured : all.nodes,
  );
  if (kind !== 'cut') return drawFault(random, kind, target, all);
  if (random.fraction() < 0.25) return drawFault(random, random.pick(['cut', 'oneWayCut']), target, all);
  return isolation(random, target, all);
}

/**
 * A cut that leaves a master's writes half done: executed and not answered, or answered and not replicated.
 * That lasts a fraction of a millisecond in a healthy deployment, and this holds it open for the next fault.
 */
export function halfDoneWrites(
  master: string,
  stage: 'unanswered' | 'unreplicated',
  all: Targets,
): Fault | undefined {
  const others = stage === 'unanswered' ? all.clients : all.replicas;
  return others.length > 0
    ? { kind: 'cut', sides: [[master], [...others]], isOneWay: stage === 'unanswered' }
    : undefined;
}

/** Parts the target from all the other nodes. Each client falls on one side, or else all still reach both. */
function isolation(random: Random, target: string, { nodes, clients }: Targets): Fault {
  const away = nodes.filter((name) => name !== target);
  const own = [target];
  const hasOtherNodes = away.length > 0;
  const sparesClients = hasOtherNodes && random.fraction() < 0.25;
  for (const name of sparesClients ? [] : clients.filter((each) => each !== target))
    (hasOtherNodes && !clients.includes(target) && random.fraction() < 0.5 ? own : away).push(name);
  const isOneWay = random.fraction() < 0.25;
  return { kind: 'cut', sides: isOneWay && random.fraction() < 0.5 ? [away, own] : [own, away], isOneWay };
}
