import { Simulation } from '../../../sim/simulation.ts';
import { evenSlotRanges } from '../../../sharding/slots.ts';
import {
  assignReplicas,
  FEWEST_MASTERS,
  interleaveByHost,
  type Placeable,
} from '../../../clients/cli/cluster/placement.ts';
import { LIMITS } from '../../limits.ts';
import { lookalikeIn } from '../../scenario/pasted-text.ts';
import type { Addresses } from './addresses.ts';
import { membersAfterSteps } from './cluster-steps.ts';
import { type Creation, type Findings, Instance } from './instance.ts';
import { PastLimit } from './limits.ts';
import { COMPOSE_WHY } from './compose-reasons.ts';
import { FIX, WHY } from './reasons.ts';
import { onlyAddsTrouble } from './report.ts';
import { UNKNOWN_VALUE } from './variables.ts';

const SUBJECT = 'redis-cli --cluster create';
const TAKES_SECRET = /^(-a|--pass|-u|--user)$/;

interface Entrant {
  node: Instance;
  /** As redis-cli sees it. */
  host: string;
}

/** The members of a cluster, laid out as `redis-cli --cluster create` would, or as scripts do by hand. */
export function membersFromCreation(findings: Findings, addresses: Addresses): Instance[] {
  const { creations, instances, report } = findings;
  // Containers start whatever the line says, and their cluster may be created in another way.
  const ofBadLine = instances.some(({ container }) => container) ? 'unknown' : 'refused';
  for (const creation of creations) {
    const lookalike = lookalikeIn(creation.words.filter((word) => word.includes('cluster')).join(' '));
    if (lookalike) {
      report.add(ofBadLine, creation, SUBJECT, FIX.lookalike(lookalike));
      continue;
    }
    const listed = addressesIn(creation);
    if (!isReadable(creation)) {
      const isUnset = creation.words.some((word) => UNKNOWN_VALUE.test(word));
      report.add('missing', creation, SUBJECT, isUnset ? WHY.unset : COMPOSE_WHY.noNodes);
      continue;
    }
    if (listed.length > LIMITS.nodes) throw new PastLimit('nodes', LIMITS.nodes);
    const replicasEach = replicasIn(creation) ?? 0;
    if (listed.length < FEWEST_MASTERS * (replicasEach + 1)) {
      report.add(ofBadLine, creation, SUBJECT, COMPOSE_WHY.fewMasters);
      continue;
    }
    const entrants = listed.map(({ host, port }) => ({
      host,
      node: addresses.resolve({ host, port, role: 'node', place: creation }),
    }));
    report.add('used', creation, SUBJECT, replicasEach > 0 ? COMPOSE_WHY.created : undefined);
    return membersAfterSteps(layOut(entrants, replicasEach), findings);
  }
  if (report.isRefused) return [];
  if (creations.length === 0 && findings.clusterSteps.length > 0) return membersAfterSteps([], findings);
  const nodes = instances.filter(
    ({ isClustered, isIncomplete, isSentinel }) => isClustered || (isIncomplete && !isSentinel),
  );
  const { place, label } = nodes[0] ?? { place: creations[0], label: SUBJECT };
  // One redis.conf stands for every node.
  for (
    let number = nodes.length + 1;
    number <= 2 * FEWEST_MASTERS && instances.filter((each) => !each.impliedRole).length <= 1;
    number++
  )
    nodes.push(Object.assign(new Instance(`node ${number}`, place, false), { impliedRole: 'node' }));
  const mostEach = Math.max(0, Math.floor(nodes.length / FEWEST_MASTERS) - 1);
  const replicasEach = Math.min(
    mostEach,
    creations.map(replicasIn).find((count) => count !== undefined) ?? 1,
  );
  // Containers that announce no address have no peers on other machines, so no layout is safer than this one.
  const isWhole =
    nodes.every((node) => node.isBridged && !node.isIncomplete && !node.last('cluster-announce-ip')) &&
    nodes.length < 3 * FEWEST_MASTERS;
  const why = COMPOSE_WHY.noLayout(replicasEach);
  report.add('missing', place, label, isWhole && replicasEach === mostEach ? onlyAddsTrouble(why) : why);
  return layOut(
    nodes.map((node) => ({ node, host: node.site.address ?? node.label })),
    replicasEach,
  );
}

/** Whether it lists nodes, and the address of each is known. */
export function isReadable(creation: Creation): boolean {
  const listed = addressesIn(creation);
  return listed.length > 0 && !listed.some(({ host }) => UNKNOWN_VALUE.test(host));
}

export function replicasIn({ words }: Creation): number | undefined {
  const written = /--(?:cluster-)?replicas[ =](\d+)/.exec(words.join(' '))?.[1];
  return written === undefined ? undefined : Number(written);
}

export function addressesIn({ words }: Creation): { host: string; port: number }[] {
  return words
    .filter((_, index) => !TAKES_SECRET.test(words[index - 1] ?? ''))
    .flatMap((word) => withRanges(word))
    .flatMap((word) => {
      const [, host, port] = /^([^\s@]+):(\d+|\$.*)$/.exec(word) ?? [];
      return host ? [{ host: port.startsWith('$') ? port : host, port: Number(port) }] : [];
    });
}

/** As the shell expands `host:700{0..5}`. */
function withRanges(word: string, most: number = LIMITS.nodes): string[] {
  const [range, first, last] = /\{(\d+)\.\.(\d+)\}/.exec(word) ?? [];
  const length = Number(last) - Number(first) + 1;
  if (!range || !(length > 0 && length <= most)) return [word];
  return Array.from({ length }, (_, index) => word.replace(range, String(Number(first) + index))).flatMap(
    (each) => withRanges(each, most / length),
  );
}

function layOut(entrants: readonly Entrant[], replicasEach: number): Instance[] {
  const spread = interleaveByHost(
    entrants.map(({ node, host }, index): Placeable & Pick<Entrant, 'node'> => ({
      node,
      id: `${index}`,
      label: node.label,
      masterId: undefined,
      link: { address: { host } },
    })),
  );
  const masters = spread.slice(0, Math.floor(spread.length / (replicasEach + 1)));
  const replicas = spread.slice(masters.length);
  const simulation = new Simulation();
  assignReplicas(
    { print: () => {}, host: simulation.spawn(simulation.outside, 'import') },
    masters,
    replicas,
    replicasEach,
  );
  for (const [index, range] of evenSlotRanges(masters.length).entries()) masters[index].node.slots = [range];
  for (const { node, masterId } of replicas) if (!node.slots) node.upstream = entrants[Number(masterId)].node;
  return [...new Set(spread.map(({ node }) => node))];
}
