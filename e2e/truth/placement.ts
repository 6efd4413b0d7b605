import { createHash } from 'node:crypto';
import { Random } from '../../src/sim/random.ts';
import {
  type Change,
  compare,
  type Comparison as Schemes,
  type Stage,
} from '../../src/sharding/comparison.ts';
import { NAMED_KEYS, sampleKeys } from '../../src/sharding/keys.ts';
import {
  imbalanceOf,
  nameIn,
  ownerAt,
  type Placement,
  type ShardNode,
} from '../../src/sharding/placement.ts';
import { routeOf } from '../../src/sharding/route.ts';
import { SLOT_COUNT } from '../../src/sharding/slots.ts';
import { checkScenario } from '../../src/lab/scenario/check.ts';
import { Comparison, type Result } from './labs/comparison.ts';

const TYPED_KEYS = ['{ada}:cart', 'a{}{b}', 'a{{b}}', '用户:1', 'café {é}', ' '];
const CHANGE_AT_MS = 1000;
/** Long enough for a failover, and for redis-cli to move a third of the slots. */
const SETTLED_MS = 40_000;

/** Holds the ring's picture against Node's MD5, and against a simulated cluster that undergoes the same change. */
export async function comparePlacement(seed: number): Promise<Result> {
  const random = new Random(`placement/${seed}`);
  const nodeCount = 3 + random.below(2);
  const id = random.below(nodeCount);
  const [change, ...steps] = clusterChanges(nodeCount, id)[seed % 4];
  const scenario = checkScenario({
    version: 1,
    seed,
    topology: {
      mode: 'cluster',
      masters: nodeCount,
      replicas: 1,
      spares: 1,
      config: { 'cluster-node-timeout': 2000 },
    },
    steps: steps.map((step, index) => ({ at: CHANGE_AT_MS + index * 5000, ...step })),
  });
  const comparison = new Comparison(scenario);
  checkModuloAndRing(comparison, random);
  await checkSlots(
    comparison,
    compare({ keyCount: NAMED_KEYS.length, nodeCount, points: 1, changes: [change] }),
  );
  const overload = await checkUnservedKeys(seed, random);
  const { checks, mismatches } = comparison.result;
  return { checks: checks + overload.checks, mismatches: [...mismatches, ...overload.mismatches] };
}

/** The masters that the picture says overload has felled are killed in a cluster, which then cannot serve as many keys. */
async function checkUnservedKeys(seed: number, random: Random): Promise<Result> {
  const nodeCount = 8 + random.below(8);
  const changes = [{ id: random.below(nodeCount), weight: 0, cascades: true }];
  const { stages } = compare({ keyCount: NAMED_KEYS.length, nodeCount, points: 1, changes }).outcomes.slots;
  const { fallenIds, unservedCount } = stages.at(-1) as Stage;
  const comparison = new Comparison(
    checkScenario({ version: 1, seed, topology: { mode: 'cluster', masters: nodeCount, replicas: 1 } }),
  );
  await comparison.advanceTo(0);
  const table = await askForTable(comparison);
  for (const id of fallenIds) await comparison.run.do({ kill: `m${id + 1}` });
  let refusedCount = 0;
  for (const key of NAMED_KEYS) {
    const slot = (await comparison.ask('r1', 'CLUSTER', 'KEYSLOT', key)) as number;
    if ((await comparison.ask(table[slot], 'GET', key)) !== null) refusedCount++;
  }
  comparison.same('the keys that have no node', unservedCount, refusedCount);
  return comparison.result;
}

/** Each change in the picture, with the steps that make it in a cluster. */
function clusterChanges(nodeCount: number, id: number): [Change, ...object[]][] {
  const [name, cascades] = [`m${id + 1}`, false];
  const rebalance = (options: string): object => ({ cli: `--cluster rebalance m1 ${options}` });
  return [
    [
      { id: nodeCount, weight: 1, cascades },
      { cli: '--cluster add-node n1 m1' },
      rebalance('--cluster-use-empty-masters'),
    ],
    [{ id, weight: 0, cascades }, { kill: name }],
    [{ id, weight: 0, isOrderly: true, cascades }, rebalance(`--cluster-weight ${name}=0`)],
    [{ id, weight: 2, cascades }, rebalance(`--cluster-weight ${name}=2`)],
  ];
}

function md5Of(text: string): number {
  return createHash('md5').update(text).digest().readUInt32LE(0);
}

function ownerFinders(
  nodes: readonly ShardNode[],
  points: number,
): Record<'modulo' | 'ring', (key: string) => number> {
  const repeated = (times: number): (ShardNode & { number: number })[] =>
    nodes.flatMap((node) =>
      Array.from({ length: node.weight * times }, (_, index) => ({ ...node, number: index + 1 })),
    );
  const buckets = repeated(1);
  const marks = repeated(points)
    .map(({ id, number, position }) => ({
      id,
      at: number === 1 && position !== undefined ? position * 2 ** 32 : md5Of(`m${id + 1}#${number}`),
    }))
    .sort((a, b) => a.at - b.at);
  return {
    modulo: (key) => buckets[md5Of(key) % buckets.length].id,
    ring(key) {
      const hash = md5Of(key);
      return (marks.find(({ at }) => at > hash) ?? marks[0]).id;
    },
  };
}

function checkModuloAndRing(comparison: Comparison, random: Random): void {
  const [keyCount, points] = [random.pick([NAMED_KEYS.length, 1000]), random.pick([1, 1, 8, 160])];
  const nodeCount = 4 + random.below(8);
  const keys = sampleKeys(keyCount);
  let nodes: ShardNode[] = Array.from({ length: nodeCount }, (_, id) => ({ id, weight: 1 }));
  const changes: Change[] = [];
  for (let count = 0; count < 3; count++) {
    const before = ownerFinders(nodes, points);
    const node = random.pick(nodes);
    const made = random.pick<ShardNode>([
      { id: nodeCount + count, weight: 1 },
      { id: node.id, weight: random.below(4) },
      { id: node.id, weight: 0 },
      { ...node, position: random.fraction() },
    ]);
    changes.push({ ...made, cascades: false });
    nodes = nodes.some(({ id }) => id === made.id)
      ? nodes
          .map((each) => (each.id === made.id ? { ...each, ...made } : each))
          .filter(({ weight }) => weight > 0)
      : [...nodes, made];
    const after = ownerFinders(nodes, points);
    const { outcomes } = compare({ keyCount, nodeCount, points, changes });
    for (const name of ['modulo', 'ring'] as const) {
      const { placement, movedCount, missCount, carriedCount } = outcomes[name].stages[0];
      const owners = keys.map(after[name]);
      const missing = keys.filter((key, index) => before[name](key) !== owners[index]);
      comparison.same(`the owners under ${name}`, [...placement.owners], owners);
      comparison.same(`the misses under ${name}`, [missCount, carriedCount], [missing.length, 0]);
      comparison.same(`the keys that change node under ${name}`, movedCount, missing.length);
      const totalWeight = nodes.reduce((sum, { weight }) => sum + weight, 0);
      const loads = nodes.map(({ id, weight }) => owners.filter((owner) => owner === id).length / weight);
      comparison.figure(
        `the fullest node under ${name}`,
        imbalanceOf(placement),
        (Math.max(...loads) * totalWeight) / keyCount,
      );
      for (const key of TYPED_KEYS) {
        const { hash, owner } = routeOf(key, name, placement);
        comparison.same(`the route of ${key} under ${name}`, [hash, owner], [md5Of(key), after[name](key)]);
      }
    }
  }
}

/** The name of each slot's master, by CLUSTER SLOTS. */
async function askForTable(comparison: Comparison): Promise<string[]> {
  const ranges = (await comparison.ask('r1', 'CLUSTER', 'SLOTS')) as [number, number, [string, number]][];
  const table = Array<string>(SLOT_COUNT);
  for (const [first, last, [host, port]] of ranges)
    table.fill(comparison.run.world.nodeAt({ host, port })?.name ?? '', first, last + 1);
  return table;
}

async function checkSlots(comparison: Comparison, { outcomes, lastChange }: Schemes): Promise<void> {
  const { before, stages } = outcomes.slots;
  const [{ placement, fates, movedCount, missCount }] = stages as [Stage];
  const tableOf = (each: Placement): string[] =>
    Array.from({ length: SLOT_COUNT }, (_, slot) => {
      const id = ownerAt(each.arcs, slot / SLOT_COUNT);
      return id === before.nodes.length ? 'n1' : nameIn(each, id);
    });
  await comparison.advanceTo(0);
  const slots = new Map<string, number>();
  for (const key of [...NAMED_KEYS, ...TYPED_KEYS]) {
    slots.set(key, (await comparison.ask('m1', 'CLUSTER', 'KEYSLOT', key)) as number);
    comparison.same(`the slot of ${key}`, routeOf(key, 'slots', before).place, slots.get(key));
  }
  const old = await askForTable(comparison);
  comparison.holds('the table starts otherwise than the cluster', tableOf(before).join() === old.join());
  for (const key of NAMED_KEYS) await comparison.ask(old[slots.get(key) as number], 'SET', key, key);

  await comparison.advanceTo(SETTLED_MS);
  const [claimed, known] = [tableOf(placement), await askForTable(comparison)];
  // Where nodes tie, redis-cli deals the odd slots, and pairs givers with takers, in an order of its own.
  const slack = lastChange?.kind === 'kill' ? 0 : placement.nodes.length;
  const countOf = (table: string[], name: string): number => table.filter((each) => each === name).length;
  for (const name of new Set([...claimed, ...known]))
    comparison.figure(`the slots of ${name}`, countOf(claimed, name), [
      countOf(known, name) - slack,
      countOf(known, name) + slack,
    ]);
  const differing = old.filter((name, slot) => (claimed[slot] === name) !== (known[slot] === name));
  comparison.figure('the slots that move in only one of the two', differing.length, [0, 2 * slack]);

  let [missing, moved] = [0, 0];
  for (const [index, key] of NAMED_KEYS.entries()) {
    const slot = slots.get(key) as number;
    if ((await comparison.ask(known[slot], 'GET', key)) !== key) missing++;
    const hasMoved = known[slot] !== old[slot];
    if (hasMoved) moved++;
    comparison.same(`the fate of ${key}`, fates[index], hasMoved ? 'carried' : 'stays');
  }
  comparison.same('the keys that change node under slots', movedCount, moved);
  comparison.same('the misses under slots', missCount, missing);
}
