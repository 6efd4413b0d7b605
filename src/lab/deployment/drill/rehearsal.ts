import type { Diagnosis } from '../../../shared/diagnosis.ts';
import { isIpAddress } from '../../../sim/addresses.ts';
import { msToNs, nsToMs } from '../../../sim/time.ts';
import { Sentinel } from '../../../redis/sentinel/sentinel.ts';
import type { Account } from '../../account/account.ts';
import { exitOf } from '../../account/diagnosis/defects.ts';
import { refusalsAmongNodes } from '../../account/diagnosis/obstacles.ts';
import { isAwake } from '../../account/reachability.ts';
import type { ShardMember } from '../../account/shards/shard.ts';
import { Checkers } from '../../checkers/checkers.ts';
import { Run } from '../../run.ts';
import type { Scenario } from '../../scenario/schema.ts';
import type { RedisNode } from '../../world/redis-node.ts';
import { joined, type Words } from '../words.ts';
import { Application } from './application.ts';
import type { CauseKind } from './cause-kinds.ts';
import { CAUSE_TEXT } from './cause-text.ts';
import { clientFindings, coverageFindings } from './client-findings.ts';
import { type Finding, findingsIn, paragraphOf } from './findings.ts';
import { dataFindings, delayFindings, placementFindings } from './loss-findings.ts';
import { actionsOf } from './losses.ts';
import { type Patience, patienceOf } from './patience.ts';
import type { Afterwards, Loss } from './report.ts';

/** What came of one loss in one run. */
export interface Playing {
  /** Writes succeed at the end. */
  recovers: boolean;
  /** Up to giving up, if it never recovered. */
  outageMs: number;
  lostWrites: number;
  /** More was lost than the writes that Redis never promised to keep. */
  losesOldWrites: boolean;
  /** Why it does not work, does not recover, or has a node that cannot rejoin. */
  obstacles: Finding[];
  /** Why it lost any writes that it lost, and why its outage was as long as it was. */
  whyLost: Finding[];
  whySlow: Finding[];
  /** How it recovered. */
  story: Words;
  /** No replica took over, so there was no successor to restart. */
  isMoot: boolean;
  isEveryShardWritten: boolean;
  /** The clients whose calls the lab cannot see. */
  unobserved: string[];
  afterwards?: Afterwards;
  /** Replays it. */
  scenario: Scenario;
}

const LOSS_AT_MS = 5000;
/** From a cold start, replicas have to sync and sentinels to find them. */
const COLD_LOSS_AT_MS = 25_000;
const STEP_MS = 1000;
/** For a returning node to be repointed and to sync. */
const SETTLING_MS = 25_000;
/** Redis waits up to 10 s for its replicas before it shuts down. */
const SHUTDOWN_MS = 15_000;
const SHUTDOWN_STEP_MS = 50;
/** Beyond the deployment's own timers: one TILT, or a sentinel's wait for a master that calls itself a replica. */
const EXTRA_PATIENCE_MS = 30_000;
/** A shard that the account calls stuck at this many looks in a row is given up. */
const STUCK_LOOKS = 5;
/** A failover that one of these stops is tried again, and can only end the same way. */
const BARS_EVERY_TRY: CauseKind[] = ['commandRenamed', 'commandDenied', 'priorityZero'];
/** Time enough for the sentinels to start, and to be refused too. */
const REFUSED_LOOKS = 3;

/** Runs a deployment under its load, takes something away, and watches what the application sees. */
export class Rehearsal {
  /** Other nodes look for a lost one by a name that goes with it. */
  hasLostAName = false;
  private readonly run: Run;
  private readonly checkers: Checkers;
  private readonly account: Account;
  private readonly application: Application;
  private cutOff: readonly string[] = [];
  /** The masters just before the latest fault, and that fault's time. */
  private masters: ShardMember[] = [];
  private faultMs = 0;
  private lostBefore = 0;
  /** What the account last said stood in the way, since that fault. */
  private obstacles: Finding[] = [];

  constructor(
    scenario: Scenario,
    private readonly loss: Loss,
  ) {
    this.run = new Run(scenario);
    this.checkers = new Checkers(this.run, false);
    this.account = this.checkers.account;
    this.application = new Application(this.run, this.account);
  }

  async play(): Promise<Playing> {
    const { run, loss } = this;
    const lossAtMs = run.scenario.start === 'cold' ? COLD_LOSS_AT_MS : LOSS_AT_MS;
    if (loss.kind === 'nothing') return this.inspect(lossAtMs);
    await run.advanceTo(msToNs(lossAtMs));
    const patience = patienceOf(run.world);
    await this.strike();
    const recovers = await this.watch(patience);
    if (loss.how === 'successorRestarts') return this.restartSuccessor(recovers, patience);
    if (!recovers) return this.ending(false, loss.nodes);
    if (loss.kind === 'network') await run.do({ heal: 'all' });
    this.cutOff = [];
    // What a returning node does to the data shows only once it has synced.
    const isMasterBack = this.masters.some(({ name, node }) => loss.nodes.includes(name) && node.isUp);
    return this.ending(!isMasterBack || (await this.settle(patience)), loss.nodes);
  }

  /** After `play` has ended in recovery: hangs the master that has the fewest replicas left. */
  async loseAnother(): Promise<Afterwards | undefined> {
    if (this.loss.kind === 'nothing' || this.loss.how === 'successorRestarts') return undefined;
    const replicasOf = (master: ShardMember): ShardMember[] =>
      master.shard.members.filter((member) => member !== master && this.canReach(member));
    const [weakest] = this.reachableMasters().toSorted((a, b) => replicasOf(a).length - replicasOf(b).length);
    if (replicasOf(weakest).length === 0)
      return { canFailOver: false, cause: CAUSE_TEXT.noReplica(weakest.name) };
    await this.wait(SETTLING_MS);
    const patience = patienceOf(this.run.world);
    this.noteFault([weakest.name]);
    await this.run.do({ pause: weakest.name });
    const canFailOver = await this.watch(patience, () => this.successorOf(weakest) !== undefined);
    return canFailOver || this.obstacles.length === 0
      ? { canFailOver }
      : { canFailOver, cause: paragraphOf(this.obstacles) };
  }

  private get nowMs(): number {
    return nsToMs(this.run.nowNs);
  }

  /** From where the application stands. */
  private readonly canReach = ({ isRunning, node, name }: ShardMember): boolean =>
    isRunning && isAwake(node) && !this.cutOff.includes(name);

  private get isServing(): boolean {
    const hasMaster = (former: ShardMember): boolean =>
      former.shard.masters.some((master) => master.isRunningMaster && this.canReach(master));
    return this.masters.every(hasMaster) && this.application.troubled.length === 0;
  }

  /** Such a replica dials again without a pause. That is slow to simulate and changes nothing, so the run ends early. */
  private get isReplicaRefused(): boolean {
    const { nodes } = this.run.world;
    return refusalsAmongNodes(this.account).some(
      ({ kind, asker }) => kind !== 'protectedMode' && !nodes.get(asker)?.isSentinel,
    );
  }

  private reachableMasters(): ShardMember[] {
    return this.account.shards.servingMasters.filter(this.canReach);
  }

  private successorOf(master: ShardMember): ShardMember | undefined {
    return master.shard.masters.find((member) => member !== master && this.canReach(member));
  }

  private async inspect(untilMs: number): Promise<Playing> {
    for (let refusedLooks = 0; this.nowMs < untilMs;) {
      await this.wait(Math.min(STEP_MS, untilMs - this.nowMs));
      if (!this.isReplicaRefused || ++refusedLooks < REFUSED_LOOKS) continue;
      const obstacles = findingsIn(refusalsAmongNodes(this.account), this.run.world);
      return {
        ...this.figures(false),
        obstacles,
        isEveryShardWritten: true,
        scenario: { ...this.run.scenario, until: untilMs },
      };
    }
    const defects = findingsIn(this.account.defects(), this.run.world);
    const refused = clientFindings(this.application, this.account, this.run, defects.length > 0);
    const isWriting = this.application.troubled.length === 0;
    return {
      ...this.figures(isWriting),
      obstacles: [...defects, ...refused, ...coverageFindings(this.reachableMasters())],
    };
  }

  private async strike(): Promise<void> {
    const { run, loss, application } = this;
    const { world, scenario } = run;
    const machines = loss.kind === 'node' ? [] : loss.nodes.map((name) => world.nodeNamed(name).machine);
    const isInside = ({ machine }: { machine: (typeof machines)[0] }): boolean =>
      machines.includes(machine) || (loss.kind === 'zone' && machine.zone === loss.name);
    const inside = application.clients.filter(isInside).map(({ name }) => name);
    this.noteFault(loss.nodes, inside);
    const outside = application.clients.map(({ name }) => name);
    this.cutOff = loss.kind === 'network' ? loss.nodes : [];
    const isNameGone =
      scenario.topology.addressing === 'name' && loss.kind !== 'network' && loss.how !== 'crash';
    this.hasLostAName =
      loss.how !== 'successorRestarts' &&
      loss.nodes.some(
        (name) => (isNameGone || world.nodeNamed(name).plan.container) && this.isSoughtByName(name),
      );
    for (const action of actionsOf(loss, scenario.topology, { inside, outside })) await run.do(action);
    const delay = scenario.topology.nameMissDelay ?? 0;
    if (isNameGone) for (const dns of loss.nodes) await run.do({ dns, to: 'none', delay });
  }

  /** By some node that is not lost itself. */
  private isSoughtByName(name: string): boolean {
    const { world } = this.run;
    const sought = world.nodeNamed(name);
    return [...world.nodes.values()].some((node) => {
      if (!node.server || this.loss.nodes.includes(node.name)) return false;
      if (node.isSentinel)
        return [...node.server.part(Sentinel).masters.values()]
          .flatMap(({ instances }) => instances)
          .some(
            ({ address: { hostname, ip, port } }) =>
              !isIpAddress(hostname) && world.nodeAt({ host: ip, port }) === sought,
          );
      const upstream = node.server.config.values.replicaof;
      return node.plan.replicaOf === name && Boolean(upstream && !isIpAddress(upstream.host));
    });
  }

  /** Stops and starts the new master, as an operator would. Then the old master comes back, and has to rejoin. */
  private async restartSuccessor(hasRecovered: boolean, patience: Patience): Promise<Playing> {
    const { run, loss } = this;
    const former = this.masters.find(({ name }) => name === loss.name);
    const successor = hasRecovered && former ? this.successorOf(former) : undefined;
    if (!successor) return { ...this.figures(false), isMoot: true, isEveryShardWritten: true };
    const { name, node } = successor;
    await this.wait(SETTLING_MS);
    this.noteFault([name]);
    await run.do({ stop: name });
    while (node.isUp && this.nowMs - this.faultMs < SHUTDOWN_MS) await this.wait(SHUTDOWN_STEP_MS);
    await run.do({ restart: name });
    if (!(await this.watch(patience))) return this.ending(false, [name]);
    if (run.scenario.topology.addressing === 'name') await run.do({ dns: loss.name, to: loss.name });
    await run.do({ restart: loss.name });
    return this.ending(await this.settle(patience), [name]);
  }

  private noteFault(nodes: readonly string[], clients?: readonly string[]): void {
    this.application.noteFault(nodes, clients);
    this.masters = this.reachableMasters();
    this.faultMs = this.checkers.sample();
    this.lostBefore = this.account.lostWrites.countAt(this.faultMs);
    this.obstacles = [];
  }

  private async wait(ms: number): Promise<void> {
    await this.run.advanceTo(this.run.nowNs + msToNs(ms));
    this.application.forgetOldWrites();
  }

  private settle(patience: Patience): Promise<boolean> {
    return this.watch({ ...patience, noticeMs: SETTLING_MS });
  }

  private async watch(
    { noticeMs, giveUpMs }: Patience,
    isOver = (): boolean => this.isServing,
  ): Promise<boolean> {
    const fromMs = this.nowMs;
    for (let stuckLooks = 0; ;) {
      await this.wait(STEP_MS);
      const [isWell, waitedMs] = [isOver(), this.nowMs - fromMs];
      if (isWell && (waitedMs >= noticeMs || this.isReplicaRefused)) return true;
      const diagnoses = isWell ? [] : this.noteObstacles();
      const isStuck =
        diagnoses.some(({ outlook, master }) => outlook === 'stuck' && master) ||
        (diagnoses.length > 0 &&
          this.obstacles.length > 0 &&
          this.obstacles.every(({ kind }) => BARS_EVERY_TRY.includes(kind)));
      stuckLooks = isStuck ? stuckLooks + 1 : 0;
      const isHopeless = stuckLooks >= STUCK_LOOKS && waitedMs >= noticeMs;
      if (!isWell && (isHopeless || waitedMs >= giveUpMs + EXTRA_PATIENCE_MS)) return false;
    }
  }

  /** A failover that is tried again and again shows its obstacle only between tries, so the last one seen is kept. */
  private noteObstacles(): Diagnosis[] {
    const diagnoses = this.account.diagnose(this.cutOff);
    const findings = findingsIn(
      diagnoses.flatMap(({ reasons }) => reasons),
      this.run.world,
    );
    if (findings.length > 0) this.obstacles = findings;
    return diagnoses;
  }

  /** Those among the struck and the lost that were started again, and ended by themselves. */
  private exited(struck: readonly string[]): RedisNode[] {
    const nodes = [...new Set([...struck, ...this.loss.nodes])].map((name) => this.run.world.nodeNamed(name));
    return nodes.filter(({ down }) => down?.fate === 'exited');
  }

  private figures(recovers: boolean): Playing {
    const { run, account, application } = this;
    const nowMs = this.checkers.sample();
    const lostWrites = Math.max(0, account.lostWrites.countAt(nowMs) - this.lostBefore);
    return {
      recovers,
      outageMs: application.outageMsSince(this.faultMs),
      lostWrites,
      losesOldWrites: lostWrites > application.lastMomentWrites + application.cutOffWrites,
      obstacles: [],
      whyLost: [],
      whySlow: [],
      story: CAUSE_TEXT.unaffected,
      isMoot: false,
      isEveryShardWritten: application.isEveryShardWritten || application.troubled.length > 0,
      unobserved: run.world.unobserved.at(nowMs),
      scenario: { ...run.recording(), until: nowMs },
    };
  }

  private ending(recovers: boolean, struck: readonly string[]): Playing {
    const { run, account, application, loss } = this;
    const figures = this.figures(recovers);
    const fates = this.masters
      .filter(({ name }) => struck.includes(name))
      .map((master) => ({ master, successor: this.successorOf(master) }));
    const whyLost = figures.lostWrites > 0 ? dataFindings(fates, figures, application.cutOffWrites > 0) : [];
    const exits = findingsIn(
      this.exited(struck).flatMap((node) => exitOf(node, account)),
      run.world,
    );
    if (!recovers) {
      const isServerDown = fates.some(
        ({ master }) => !master.shard.masters.some((each) => each.isRunningMaster && this.canReach(each)),
      );
      const ofServers = isServerDown
        ? [...exits, ...placementFindings(loss, fates, this.obstacles, run.world)]
        : [];
      const obstacles = [
        ...ofServers,
        ...clientFindings(application, account, run, ofServers.length > 0),
        ...coverageFindings(this.reachableMasters()),
      ];
      return {
        ...figures,
        obstacles,
        whyLost,
        isEveryShardWritten: isServerDown || figures.isEveryShardWritten,
      };
    }
    const sentences = fates.map(({ master, successor }) =>
      successor ? CAUSE_TEXT.replaced(successor.name, master.name) : CAUSE_TEXT.restarted(master.name),
    );
    const splitBrains = whyLost.filter(({ kind }) => kind === 'splitBrain');
    const asides = [...this.obstacles.filter(({ kind }) => kind === 'demotedAtRestart'), ...splitBrains];
    return {
      ...figures,
      obstacles: [...exits, ...findingsIn(refusalsAmongNodes(account), run.world)],
      whyLost,
      whySlow: delayFindings(fates, this.obstacles, figures.outageMs, run.world),
      story: sentences.length > 0 ? joined(...asides.map(({ text }) => text), ...sentences) : figures.story,
    };
  }
}
