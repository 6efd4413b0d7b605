import { type Bytes, detached, toText } from '../../../sim/bytes.ts';
import { Queue } from '../../../sim/queue.ts';
import { nsToMs } from '../../../sim/time.ts';
import { joinWords } from '../../../redis/protocol/quoting.ts';
import { Track } from '../../history/track.ts';
import type { World } from '../../world/world.ts';
import type { ShardMember } from '../shards/shard.ts';
import type { Shards } from '../shards/shards.ts';
import { type Acknowledgements, keyName, type Write } from './acknowledgements.ts';
import type { Dataset, Datasets } from './datasets.ts';
import { KeyMoves } from './key-moves.ts';
import {
  type Branch,
  branchAt,
  commonPart,
  hasPassed,
  holesOf,
  includes,
  keyHashOf,
  type Position,
  reachOf,
  type Step,
} from './lineage.ts';
import type { SlotCopies } from './slot-copies.ts';
import { StoredData } from './stored-data.ts';

export interface LostWrite {
  /** Cut short, if it is long. */
  command: string;
  client: string;
  /** The master that took it. */
  node: string;
  acknowledgedMs: number;
  lostMs: number;
}

/** What is kept of an acknowledged write so that it can be named if it is lost. */
interface Receipt {
  readonly depth: number;
  readonly keyHash: number;
  readonly args: readonly Bytes[];
  readonly client: string;
  readonly dataset: Dataset;
  readonly acknowledgedNs: number;
  loss: Loss | undefined;
}

/** A loss is undone when a server that has the write counts again. */
interface Loss {
  readonly atMs: number;
  untilMs: number;
  readonly write: LostWrite;
}

/** Every write is counted, but only the latest can be named. */
export const MOST_NAMED = 200;
/** Each failover that loses a write starts a branch. Beyond one for each node, this many keep their names. */
const NAMED_BRANCHES = 20;
const LOSSES_KEPT = 4000;
const MOST_WORDS = 6;
const LONGEST_WORD = 40;

/**
 * Writes that a client saw succeed, and that are gone. While a shard's rightful master runs, a write is gone
 * if it is not in that master's history. While the master is down, a write is also gone if no server
 * has it, either in memory or on disk.
 */
export class LostWrites {
  private readonly counts = new Track<{ atMs: number; count: number; droppedCount: number }>();
  private readonly losses = new Track<Loss>(LOSSES_KEPT);
  /** The latest acknowledged writes of each branch that has any. */
  private readonly receipts = new Map<Branch, Queue<Receipt>>();
  private readonly moves = new KeyMoves();
  private readonly stored = new StoredData();
  /** The last data of masters that gave all their slots away. */
  private readonly handedOver: Position[] = [];
  private movesCorrection = { state: '', count: 0 };
  private isCurrent = true;
  private lastCounted: { surviving: Position[]; tips: Map<Branch, number> } | undefined;

  constructor(
    private readonly world: World,
    private readonly shards: Shards,
    datasets: Datasets,
    acknowledgements: Acknowledgements,
    slotCopies: SlotCopies,
  ) {
    const invalidate = (): void => void (this.isCurrent = false);
    for (const signal of [datasets.replaced, shards.changed]) signal.on(invalidate);
    acknowledgements.acknowledged.on((write) => {
      // A key that MIGRATE restores is no client's write, but its branch may be cut back like any other.
      if (write.isMigration) this.receiptsOf(write.position.branch);
      else this.onAcknowledged(write);
    });
    acknowledgements.keyCopied.on((key, from, to) => this.moves.noteCopy(key, from, to));
    acknowledgements.keyTakenOut.on((key, at) => (this.moves.noteRemoval(key, at), invalidate()));
    slotCopies.handedOver.on((key, from, to) => {
      this.receiptsOf(to.branch);
      this.moves.noteCopy(key, from, to, true);
      this.movesCorrection.state = '';
      invalidate();
    });
    shards.dissolved.on(({ position, server }) => {
      this.handedOver.push(position);
      for (const db of server?.databases ?? [])
        for (const key of db.keyspace.entries.keys) this.moves.noteRemoval(keyName(db, key), position);
    });
  }

  countAt(ms: number): number {
    return this.counts.at(ms)?.count ?? 0;
  }

  /** Those among them that a replica was sent and could not run, before its data became the only data. */
  droppedCountAt(ms: number): number {
    return this.counts.at(ms)?.droppedCount ?? 0;
  }

  /** The latest of those that were lost at that time, oldest first. */
  namedAt(ms: number): LostWrite[] {
    const losses = this.losses.between(-Infinity, ms).filter(({ untilMs }) => untilMs > ms);
    return losses.slice(-MOST_NAMED).map(({ write }) => write);
  }

  /** Whether that write was among those lost at the last sample. */
  isLost(key: Bytes, step: Step): boolean {
    const { surviving = [], tips } = this.lastCounted ?? {};
    if (step.depth > (tips?.get(step.branch) ?? 0)) return false;
    const keyHash = keyHashOf(key);
    return this.moves.hasMoved(keyHash)
      ? !this.moves.survivesIn(surviving, keyHash, step)
      : !surviving.some((data) => includes(data, step));
  }

  sample(atMs: number): void {
    if (this.isCurrent || this.receipts.size === 0) return;
    const masters = this.shards.all.flatMap((shard) => shard.masters);
    // Without a master, what a shard has left changes with every byte that a replica still receives.
    this.isCurrent = masters.every(({ isRunning }) => isRunning);
    const surviving = [...masters.flatMap((master) => this.survivingDataOf(master)), ...this.handedOver];
    const reach = reachOf(surviving);
    const keptDepthOf = (branch: Branch): number => reach.get(branch) ?? branch.base;
    const branches = [...this.receipts.keys()];
    this.lastCounted = { surviving, tips: new Map(branches.map((branch) => [branch, branch.tip])) };
    const droppedCount = acknowledgedHolesIn(surviving);
    const count =
      droppedCount +
      branches.reduce((sum, branch) => sum + branch.acknowledgedBeyond(keptDepthOf(branch)), 0) +
      this.correctForMoves(surviving, keptDepthOf);
    if (count === 0 && !this.counts.last?.count) return;
    for (const [branch, receipts] of this.receipts)
      this.name(receipts, atMs, ({ depth, keyHash }) =>
        this.moves.hasMoved(keyHash)
          ? !this.moves.survivesIn(surviving, keyHash, { branch, depth })
          : depth > keptDepthOf(branch) ||
            (droppedCount > 0 && !surviving.some((data) => includes(data, { branch, depth }))),
      );
    if (count !== this.counts.last?.count) this.counts.add({ atMs, count, droppedCount });
  }

  private survivingDataOf({ isRunning, position }: ShardMember): Position[] {
    if (isRunning) return [position];
    // A replica that has been told to follow some other master still has its data until it syncs.
    const servers = this.shards.all.flatMap(({ members }) => members);
    const inMemory = servers.filter((server) => server.isRunning).map((server) => server.position);
    if (inMemory.some((copy) => !copy.holes && hasPassed(copy, position))) return [position];
    const onDisk = servers.flatMap((server) => this.storedDataOf(server));
    return [...inMemory, ...onDisk]
      .map((copy) => commonPart(copy, position))
      .filter(({ depth }) => depth > 0);
  }

  private storedDataOf({ isRunning, gone, dataset, server }: ShardMember): Position[] {
    return isRunning || gone || !server ? [] : this.stored.of(dataset, server);
  }

  /** How many more writes are lost, or fewer, once those to keys that have moved are followed to where the keys went. */
  private correctForMoves(surviving: readonly Position[], keptDepthOf: (branch: Branch) => number): number {
    const { moves } = this;
    if (moves.isEmpty) return 0;
    // This looks at every write, so it is done only when something has gone that had not gone before.
    const branches = [...this.receipts.keys()];
    const cutBack = branches.flatMap((branch, index) =>
      keptDepthOf(branch) < branch.tip ? [index, keptDepthOf(branch), branch.tip] : [],
    );
    const state = [moves.droppedCount, ...cutBack].join();
    if (state === this.movesCorrection.state) return this.movesCorrection.count;
    let count = 0;
    for (const branch of branches) {
      const keptDepth = keptDepthOf(branch);
      branch.forEachAcknowledged((depth, keyHash) => {
        if (moves.hasMoved(keyHash))
          count +=
            Number(!moves.survivesIn(surviving, keyHash, { branch, depth })) - Number(depth > keptDepth);
      });
    }
    this.movesCorrection = { state, count };
    return count;
  }

  private name(receipts: Queue<Receipt>, atMs: number, isLost: (receipt: Receipt) => boolean): void {
    for (let index = 0; index < receipts.length; index++) {
      const receipt = receipts.at(index);
      if (!isLost(receipt)) {
        if (receipt.loss) receipt.loss.untilMs = atMs;
        receipt.loss = undefined;
      } else if (!receipt.loss) {
        this.losses.add((receipt.loss = { atMs, untilMs: Infinity, write: describe(receipt, atMs) }));
      }
    }
  }

  private onAcknowledged({ position: { branch, depth }, args, keys, client, dataset }: Write): void {
    const keyHash = keyHashOf(keys[0] ?? '');
    const receipts = this.receiptsOf(branch);
    branch.acknowledge(depth, keyHash);
    const acknowledgedNs = this.world.simulation.scheduler.nowNs;
    receipts.push({
      depth,
      keyHash,
      args: shortened(args),
      client,
      dataset,
      acknowledgedNs,
      loss: undefined,
    });
    if (receipts.length > MOST_NAMED) receipts.shift();
    this.isCurrent = false;
  }

  private receiptsOf(branch: Branch): Queue<Receipt> {
    let receipts = this.receipts.get(branch);
    if (receipts) return receipts;
    this.forgetOldestNames();
    this.receipts.set(branch, (receipts = new Queue()));
    return receipts;
  }

  private forgetOldestNames(): void {
    const named = [...this.receipts].filter(([, { length }]) => length > 0);
    if (named.length < NAMED_BRANCHES + this.world.nodes.size) return;
    const lastNs = ([, receipts]: (typeof named)[0]): number =>
      receipts.at(receipts.length - 1).acknowledgedNs;
    const [oldest] = named.reduce((a, b) => (lastNs(b) < lastNs(a) ? b : a));
    this.receipts.set(oldest, new Queue());
  }
}

/** How many acknowledged writes are a hole in one of these datasets, and are in none. */
function acknowledgedHolesIn(datasets: readonly Position[]): number {
  let count = 0;
  for (const [index, data] of datasets.entries()) {
    for (const depth of holesOf(data)) {
      const step = { branch: branchAt(data, depth), depth };
      const isFirstWithIt = datasets.findIndex((each) => hasPassed(each, step)) === index;
      if (
        isFirstWithIt &&
        step.branch?.isAcknowledged(depth) &&
        !datasets.some((each) => includes(each, step))
      )
        count++;
    }
  }
  return count;
}

/** So that no large value is kept alive for the sake of its name. */
export function shortened(args: readonly Bytes[]): readonly Bytes[] {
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
