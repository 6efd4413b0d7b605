import { type Bytes, toText } from '../../../sim/bytes.ts';
import { SLOT_COUNT } from '../../../sharding/slots.ts';
import { each } from '../../../redis/cluster/slots/ranges.ts';
import { Failure, type Program } from '../../program.ts';
import type { Shell } from '../shell.ts';
import { check } from './check.ts';
import type { Cluster } from './cluster.ts';
import { type Move, moveSlot } from './move.ts';
import type { Node } from './node.ts';

export function* reshard(cluster: Cluster): Program {
  const { shell } = cluster;
  const { options } = shell;
  if (!(yield* check(cluster))) throw new Failure('*** Please fix your cluster problems before resharding');
  let count = options.number('--cluster-slots') ?? 0;
  while (!(count >= 1 && count <= SLOT_COUNT))
    count = parseInt(yield* answer(shell, `How many slots do you want to move (from 1 to ${SLOT_COUNT})? `));
  const target = masterNamed(
    cluster,
    options.text('--cluster-to') ?? (yield* answer(shell, 'What is the receiving node ID? ')),
  );
  const sources = yield* sourcesFor(cluster, target);
  if (sources.length === 0) throw new Failure('*** No source nodes given, operation aborted.');

  shell.print(`\nReady to move ${count} slots.\n  Source nodes:`);
  cluster.show(sources, '    ');
  shell.print('  Destination node:');
  cluster.show([target], '    ');
  const moves = planMoves(sources, target, count);
  shell.print('  Resharding plan:');
  for (const { slot, source } of moves) shell.print(`    Moving slot ${slot} from ${source.id}`);
  const question = 'Do you want to proceed with the proposed reshard plan (yes/no)? ';
  if (!options.has('--cluster-yes') && (yield* answer(shell, question)) !== 'yes') throw new Failure();
  for (const move of moves) yield* moveSlot(cluster, move);
}

/** Each source gives its lowest slots, in proportion to what it has. The largest goes first, and rounds up. */
export function planMoves(sources: readonly Node[], target: Node, count: number): Move[] {
  const total = sources.reduce((sum, source) => sum + source.slotCount, 0);
  return sources
    .toSorted((a, b) => b.slotCount - a.slotCount)
    .flatMap((source, index) => {
      const share = (index === 0 ? Math.ceil : Math.floor)((count * source.slotCount) / total);
      return [...each(source.slots)].slice(0, share).map((slot) => ({ slot, source, target }));
    })
    .slice(0, count);
}

function* answer(shell: Shell, question: string): Program<Bytes> {
  const line = yield* shell.readLine(question);
  if (line === undefined)
    throw new Failure('*** Nobody is there to answer: give the --cluster-* options, or input.');
  return line.trim();
}

function masterNamed(cluster: Cluster, word: Bytes): Node {
  const node = cluster.find(word);
  if (node?.isMaster) return node;
  throw new Failure(`*** The specified node (${toText(word)}) is not known or not a master, please retry.`);
}

function* sourcesFor(cluster: Cluster, target: Node): Program<Node[]> {
  const { shell } = cluster;
  const given = shell.options.text('--cluster-from')?.split(',').filter(Boolean);
  if (!given) {
    shell.print('Please enter all the source node IDs.');
    shell.print("  Type 'all' to use all the nodes as source nodes for the hash slots.");
    shell.print("  Type 'done' once you entered all the source nodes IDs.");
  }
  const sources = new Set<Node>();
  for (;;) {
    const word = given
      ? (given.shift() ?? 'done')
      : yield* answer(shell, `Source node #${sources.size + 1}: `);
    if (word === 'done') return [...sources];
    if (word === 'all') return cluster.masters.filter((master) => master !== target);
    const source = masterNamed(cluster, word);
    if (source === target)
      shell.print('*** It is not possible to use the target node as source node.', 'error');
    else sources.add(source);
  }
}
