import { toText } from '../../../sim/bytes.ts';
import { msToNs, nsToMs } from '../../../sim/time.ts';
import type { ReplyError } from '../../../redis/protocol/reply.ts';
import { Checkers } from '../../checkers/checkers.ts';
import { Run } from '../../run.ts';
import { refuse } from '../../scenario/problems.ts';
import { countsOf, rosterOf } from '../../scenario/roster.ts';
import type { Scenario } from '../../scenario/schema.ts';
import type { RedisNode } from '../../world/redis-node.ts';
import { joined, type Words } from '../words.ts';
import { CAUSES, heirOf, obstacleTo, type Shard, shardsOf } from './causes.ts';
import { actionOf, CUT_OFF_WRITER, type Loss, WRITER } from './losses.ts';
import { type Patience, patienceOf } from './patience.ts';

/** One loss, on one seed. */
export interface Outcome {
  recovers: boolean;
  /** Up to giving up, if it never recovered. */
  outageMs: number;
  lostWrites: number;
  /** More was lost than the last moments' writes. */
  losesData: boolean;
  cause: Words;
  /** Replays it. */
  scenario: Scenario;
}

/** Whether it would survive losing a master next. */
export interface Afterwards {
  canFailOver: boolean;
  cause?: Words;
}

const WRITES_PER_MASTER_SECOND = 10;
const LOSS_AT_MS = 5000;
const STEP_MS = 1000;
/** Writes that succeed for this long have recovered. */
const QUIET_MS = 3000;
/** For a returning node to be repointed and to sync. */
const SETTLING_MS = 20_000;
/** Asynchronous replication, or an AOF that is synced each second, may lose this much. */
const EXPECTED_LOSS_SECONDS = 2;

/** Runs a deployment under a write load, takes something away, and watches what the application sees. */
export class Trial {
  private readonly run: Run;
  private readonly checkers: Checkers;
  private readonly rate: number;
  private cutOff: readonly string[] = [];
  private lastFailure = { atMs: -Infinity, error: '' };
  private lastSuccessMs = -Infinity;

  constructor(
    { version, epoch, topology, network }: Scenario,
    private readonly loss: Loss,
    seed: number,
  ) {
    this.rate = WRITES_PER_MASTER_SECOND * countsOf(topology).masters;
    const writing = { rate: this.rate, writes: 1 };
    const cutOffWriter =
      loss.kind === 'network' ? [{ name: CUT_OFF_WRITER, host: loss.name, ...writing }] : [];
    const load = [{ name: WRITER, host: `${WRITER}-host`, ...writing }, ...cutOffWriter];
    this.run = new Run({
      version,
      seed,
      ...(epoch && { epoch }),
      topology,
      ...(network && { network }),
      load,
    });
    this.checkers = new Checkers(this.run, false);
    this.run.world.requestDone.on(({ name }, { outcome, reply }) => {
      if (name !== WRITER) return;
      if (outcome === 'ok') this.lastSuccessMs = this.nowMs;
      else
        this.lastFailure = {
          atMs: this.nowMs,
          error: toText((reply as ReplyError).message).split(/\.( |$)/)[0],
        };
    });
  }

  private get nowMs(): number {
    return nsToMs(this.run.nowNs);
  }

  private get isServing(): boolean {
    return this.nowMs - this.lastFailure.atMs > QUIET_MS && this.lastSuccessMs > this.lastFailure.atMs;
  }

  /** From where the application stands. */
  private readonly canReach = (node: RedisNode): boolean =>
    node.isUp && !node.process?.isPaused && !this.cutOff.includes(node.name);

  async suffer(): Promise<Outcome> {
    const { run, checkers, loss } = this;
    await run.advanceTo(msToNs(LOSS_AT_MS));
    if (!this.isServing)
      refuse(`writes fail before anything is lost: ${this.lastFailure.error || 'no reply'}`);
    const [shards, patience] = [this.shards(), patienceOf(run.world)];
    const earlierMs = checkers.outages.totalMs(WRITER);
    this.cutOff = loss.kind === 'network' ? loss.nodes : [];
    await run.do(actionOf(loss, rosterOf(run.scenario.topology)));
    const recovers = await this.watch(patience);
    const obstacle = recovers ? undefined : this.obstacle(shards);
    if (recovers && loss.kind === 'network') {
      await run.do({ heal: 'all' });
      this.cutOff = [];
    }
    // What a returning node does to the data shows only once it has synced.
    if (recovers && shards.some(({ master }) => loss.nodes.includes(master.name) && master.isUp))
      await this.wait(SETTLING_MS);
    const lostWrites = checkers.lostWrites.countAt(checkers.sample());
    const losesData =
      lostWrites - (checkers.tallies.get(CUT_OFF_WRITER)?.ok ?? 0) >
      EXPECTED_LOSS_SECONDS * WRITES_PER_MASTER_SECOND;
    return {
      recovers,
      outageMs: checkers.outages.totalMs(WRITER) - earlierMs,
      lostWrites,
      losesData,
      cause: obstacle ?? this.account(shards, lostWrites, losesData),
      scenario: { ...run.recording(), until: this.nowMs },
    };
  }

  /** After `suffer` has ended in recovery: hangs the master that has the fewest replicas left. */
  async loseAnother(): Promise<Afterwards> {
    await this.wait(SETTLING_MS);
    const shards = this.shards();
    const [weakest] = shards.toSorted((a, b) => a.replicas.length - b.replicas.length);
    if (!weakest) return { canFailOver: false };
    const patience = patienceOf(this.run.world);
    await this.run.do({ pause: weakest.master.name });
    if (weakest.replicas.length > 0)
      await this.watch(patience, () => heirOf(weakest, this.canReach) !== undefined);
    return heirOf(weakest, this.canReach)
      ? { canFailOver: true }
      : { canFailOver: false, cause: this.obstacle(shards) };
  }

  private shards(): Shard[] {
    const masters = this.checkers.mastery.at(this.checkers.sample())?.masters ?? [];
    return shardsOf(this.run.world, masters, this.canReach);
  }

  private wait(ms: number): Promise<void> {
    return this.run.advanceTo(this.run.nowNs + msToNs(ms));
  }

  private async watch(
    { noticeMs, giveUpMs }: Patience,
    isOver = (): boolean => this.isServing,
  ): Promise<boolean> {
    const fromMs = this.nowMs;
    await this.wait(noticeMs);
    while (!isOver() && this.nowMs - fromMs < giveUpMs) await this.wait(STEP_MS);
    return isOver();
  }

  private obstacle(shards: readonly Shard[]): Words {
    return obstacleTo(shards, this.run.world, this.canReach) ?? CAUSES.failing(this.lastFailure.error);
  }

  private account(shards: readonly Shard[], lostWrites: number, losesData: boolean): Words {
    const sentences = shards
      .filter(({ master }) => this.loss.nodes.includes(master.name))
      .flatMap((shard) => {
        const [heir, { name }] = [heirOf(shard, this.canReach), shard.master];
        if (!heir) return losesData ? CAUSES.forgot(name) : CAUSES.restarted(name);
        const wasSplit = this.loss.kind === 'network' && lostWrites > 0;
        return [CAUSES.replaced(heir.name, name), ...(wasSplit ? [CAUSES.splitBrain(name)] : [])];
      });
    return sentences.length > 0 ? joined(...sentences) : CAUSES.unaffected;
  }
}
