import { toText } from '../../../sim/bytes.ts';
import { msToNs, nsToMs } from '../../../sim/time.ts';
import type { ReplyError } from '../../../redis/protocol/reply.ts';
import type { Account } from '../../account/account.ts';
import { isAwake } from '../../account/reachability.ts';
import type { ShardMember } from '../../account/shards/shard.ts';
import { Checkers } from '../../checkers/checkers.ts';
import { Run } from '../../run.ts';
import { refuse } from '../../scenario/problems.ts';
import { countsOf, rosterOf } from '../../scenario/roster.ts';
import type { Scenario } from '../../scenario/schema.ts';
import { joined, type Words } from '../words.ts';
import { causeOf, CAUSES, joinedCauses } from './causes.ts';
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
/** For a returning node to be repointed and to sync. */
const SETTLING_MS = 20_000;
/** Asynchronous replication, or an AOF that is synced each second, may lose this much. */
const EXPECTED_LOSS_SECONDS = 2;

/** Runs a deployment under a write load, takes something away, and watches what the application sees. */
export class Trial {
  private readonly run: Run;
  private readonly checkers: Checkers;
  private readonly account: Account;
  private readonly rate: number;
  private cutOff: readonly string[] = [];
  private lastError = '';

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
    this.account = this.checkers.account;
    this.run.world.requestDone.on(({ name }, { outcome, reply }) => {
      if (name === WRITER && outcome !== 'ok')
        this.lastError = toText((reply as ReplyError).message).split(/\.( |$)/)[0];
    });
  }

  private get nowMs(): number {
    return nsToMs(this.run.nowNs);
  }

  private get isServing(): boolean {
    return this.account.outages.isSettledFor(WRITER) && (this.checkers.tallies.get(WRITER)?.ok ?? 0) > 0;
  }

  /** From where the application stands. */
  private readonly canReach = ({ isRunning, node, name }: ShardMember): boolean =>
    isRunning && isAwake(node) && !this.cutOff.includes(name);

  async suffer(): Promise<Outcome> {
    const { run, checkers, account, loss } = this;
    await run.advanceTo(msToNs(LOSS_AT_MS));
    if (!this.isServing) refuse(`writes fail before anything is lost: ${this.lastError || 'no reply'}`);
    const [masters, patience] = [this.masters(), patienceOf(run.world)];
    this.cutOff = loss.kind === 'network' ? loss.nodes : [];
    await run.do(actionOf(loss, rosterOf(run.scenario.topology)));
    const recovers = await this.watch(patience);
    const obstacle = recovers ? undefined : this.obstacle(masters);
    if (recovers && loss.kind === 'network') {
      await run.do({ heal: 'all' });
      this.cutOff = [];
    }
    // What a returning node does to the data shows only once it has synced.
    if (recovers && masters.some(({ name, node }) => loss.nodes.includes(name) && node.isUp))
      await this.wait(SETTLING_MS);
    const lostWrites = account.lostWrites.countAt(checkers.sample());
    const losesData =
      lostWrites - (checkers.tallies.get(CUT_OFF_WRITER)?.ok ?? 0) >
      EXPECTED_LOSS_SECONDS * WRITES_PER_MASTER_SECOND;
    return {
      recovers,
      outageMs: account.outages.msWithin(LOSS_AT_MS, this.nowMs, WRITER),
      lostWrites,
      losesData,
      cause: obstacle ?? this.recoveryOf(masters, lostWrites, losesData),
      scenario: { ...run.recording(), until: this.nowMs },
    };
  }

  /** After `suffer` has ended in recovery: hangs the master that has the fewest replicas left. */
  async loseAnother(): Promise<Afterwards> {
    await this.wait(SETTLING_MS);
    const [weakest] = this.masters().toSorted(
      (a, b) => this.replicasOf(a).length - this.replicasOf(b).length,
    );
    if (!weakest) return { canFailOver: false };
    const patience = patienceOf(this.run.world);
    await this.run.do({ pause: weakest.name });
    if (this.replicasOf(weakest).length === 0)
      return { canFailOver: false, cause: CAUSES.noReplica(weakest.name) };
    const canFailOver = await this.watch(patience, () => this.successorOf(weakest) !== undefined);
    return canFailOver ? { canFailOver } : { canFailOver, cause: this.obstacle([weakest]) };
  }

  private masters(): ShardMember[] {
    return this.account.shards.servingMasters.filter(this.canReach);
  }

  private replicasOf(master: ShardMember): ShardMember[] {
    return master.shard.members.filter((member) => member !== master && this.canReach(member));
  }

  private successorOf(master: ShardMember): ShardMember | undefined {
    return master.shard.masters.find((member) => member !== master && this.canReach(member));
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

  /** Why those of the masters that were lost have no successor. */
  private obstacle(masters: readonly ShardMember[]): Words {
    const diagnoses = this.account.diagnose(this.cutOff);
    const causes = masters
      .filter((master) => !this.canReach(master) && !this.successorOf(master))
      .flatMap(({ name, shard }) => {
        const replicas = shard.members.filter((member) => member.name !== name).map((member) => member.name);
        if (replicas.length > 0 && replicas.every((replica) => this.cutOff.includes(replica)))
          return CAUSES.replicasLost(name, replicas.join(', '));
        const diagnosis = diagnoses.find(({ master }) => master?.name === name);
        return (diagnosis && causeOf(diagnosis)) ?? [];
      });
    return joinedCauses(causes) ?? CAUSES.failing(this.lastError);
  }

  private recoveryOf(masters: readonly ShardMember[], lostWrites: number, losesData: boolean): Words {
    const sentences = masters
      .filter(({ name }) => this.loss.nodes.includes(name))
      .flatMap((master) => {
        const [heir, { name }] = [this.successorOf(master), master];
        if (!heir) return losesData ? CAUSES.forgot(name) : CAUSES.restarted(name);
        const wasSplit = this.loss.kind === 'network' && lostWrites > 0;
        return [CAUSES.replaced(heir.name, name), ...(wasSplit ? [CAUSES.splitBrain(name)] : [])];
      });
    return sentences.length > 0 ? joined(...sentences) : CAUSES.unaffected;
  }
}
