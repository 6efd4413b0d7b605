import { type Bytes, detached, toText } from '../../sim/bytes.ts';
import { Queue } from '../../sim/queue.ts';
import { nsToMs } from '../../sim/time.ts';
import { joinWords } from '../../redis/protocol/quoting.ts';
import { Track } from '../history/track.ts';
import type { World } from '../world/world.ts';
import type { Acknowledgements, Write } from './acknowledgements.ts';
import type { Dataset, Datasets } from './datasets.ts';
import { type Branch, reachOf } from './lineage.ts';
import type { Shards } from './shards.ts';

export interface LostWrite {
  /** Cut short, if it is long. */
  command: string;
  client: string;
  /** The master that took it. */
  node: string;
  acknowledgedMs: number;
  lostMs: number;
}

interface Receipt {
  /** 0 once its key has moved to another shard. */
  depth: number;
  readonly args: readonly Bytes[];
  readonly client: string;
  readonly dataset: Dataset;
  readonly acknowledgedNs: number;
  loss: Loss | undefined;
}

/** A loss is undone when a master with that write is rightful again. */
interface Loss {
  readonly atMs: number;
  untilMs: number;
  readonly write: LostWrite;
}

/** Every write is counted, but only the latest can be named. */
export const MOST_NAMED = 200;
/** Each failover that loses a write starts a branch. Beyond one for each node, this many keep their names. */
const NAMED_BRANCHES = 20;
const CHANGES_KEPT = 2000;
const LOSSES_KEPT = 4000;
const MOST_WORDS = 6;
const LONGEST_WORD = 40;

/** Writes that a client saw succeed, and that are in no rightful master's history. */
export class LostWrites {
  private readonly counts = new Track<{ atMs: number; count: number }>(CHANGES_KEPT);
  private readonly losses = new Track<Loss>(LOSSES_KEPT);
  /** The latest acknowledged writes of each branch that has any. */
  private readonly receipts = new Map<Branch, Queue<Receipt>>();
  private isCurrent = true;
  private shardsRevision = 0;

  constructor(
    private readonly world: World,
    private readonly shards: Shards,
    datasets: Datasets,
    acknowledgements: Acknowledgements,
  ) {
    acknowledgements.acknowledged.on((write) => this.onAcknowledged(write));
    datasets.replaced.on(() => (this.isCurrent = false));
    datasets.serverWatched.on((dataset, { hooks, gates }) =>
      hooks.keyEvent.on((_db, _class, event, key) => {
        if (event === 'del' && gates.get('migrating')) this.onMigrated(dataset, key);
      }),
    );
  }

  countAt(ms: number): number {
    return this.counts.at(ms)?.count ?? 0;
  }

  /** The latest of those that were lost at that time, oldest first. */
  namedAt(ms: number): LostWrite[] {
    const losses = this.losses.between(-Infinity, ms).filter(({ untilMs }) => untilMs > ms);
    return losses.slice(-MOST_NAMED).map(({ write }) => write);
  }

  sample(atMs: number): void {
    if (this.isCurrent && this.shardsRevision === this.shards.revision) return;
    this.isCurrent = true;
    this.shardsRevision = this.shards.revision;
    const reach = reachOf(this.shards.positions);
    let count = 0;
    for (const [branch, receipts] of this.receipts) {
      const depth = reach.get(branch) ?? branch.base;
      count += branch.acknowledgedBeyond(depth);
      if (depth < branch.tip || receipts.at(receipts.length - 1)?.loss) this.name(receipts, depth, atMs);
    }
    if (count !== (this.counts.last?.count ?? 0)) this.counts.add({ atMs, count });
  }

  private name(receipts: Queue<Receipt>, keptDepth: number, atMs: number): void {
    for (let index = 0; index < receipts.length; index++) {
      const receipt = receipts.at(index);
      if (receipt.depth <= keptDepth) {
        if (receipt.loss) receipt.loss.untilMs = atMs;
        receipt.loss = undefined;
      } else if (!receipt.loss) {
        this.losses.add((receipt.loss = { atMs, untilMs: Infinity, write: describe(receipt, atMs) }));
      }
    }
  }

  private onAcknowledged({ position, args, client, dataset }: Write): void {
    const [branch, { depth }] = [position.branch as Branch, position];
    branch.acknowledge(depth);
    let receipts = this.receipts.get(branch);
    if (!receipts) {
      this.forgetOldestNames();
      this.receipts.set(branch, (receipts = new Queue()));
    }
    const acknowledgedNs = this.world.simulation.scheduler.nowNs;
    receipts.push({ depth, args: shortened(args), client, dataset, acknowledgedNs, loss: undefined });
    if (receipts.length > MOST_NAMED) receipts.shift();
    this.isCurrent = false;
  }

  private forgetOldestNames(): void {
    const named = [...this.receipts].filter(([, { length }]) => length > 0);
    if (named.length < NAMED_BRANCHES + this.world.nodes.size) return;
    const lastNs = ([, receipts]: (typeof named)[0]): number =>
      receipts.at(receipts.length - 1).acknowledgedNs;
    const [oldest] = named.reduce((a, b) => (lastNs(b) < lastNs(a) ? b : a));
    this.receipts.set(oldest, new Queue());
  }

  /** From here on the key's fate is that of the RESTORE which moved it. */
  private onMigrated({ position: { branch } }: Dataset, key: Bytes): void {
    for (const receipt of (branch && this.receipts.get(branch)?.toArray()) ?? []) {
      if (receipt.args[1] !== key || receipt.depth === 0) continue;
      branch?.acknowledge(receipt.depth, -1);
      receipt.depth = 0;
    }
  }
}

/** So that no large value is kept alive for the sake of its name. */
function shortened(args: readonly Bytes[]): readonly Bytes[] {
  if (args.length <= MOST_WORDS && args.every((arg) => arg.length <= LONGEST_WORD)) return args;
  const words = args.length > MOST_WORDS ? [...args.slice(0, MOST_WORDS - 1), '...'] : args;
  return words.map((word) =>
    word.length > LONGEST_WORD ? detached(`${word.slice(0, LONGEST_WORD - 3)}...`) : word,
  );
}

function describe({ args, client, dataset, acknowledgedNs }: Receipt, lostMs: number): LostWrite {
  const command = toText(joinWords(args));
  return { command, client, node: dataset.node.name, acknowledgedMs: nsToMs(acknowledgedNs), lostMs };
}
