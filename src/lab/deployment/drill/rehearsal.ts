import { isIpAddress } from '../../../sim/addresses.ts';
import { msToNs } from '../../../sim/time.ts';
import { refusalsAmongNodes } from '../../account/diagnosis/obstacles.ts';
import { mastersMonitoredBy } from '../../account/sentinels.ts';
import { Run } from '../../run.ts';
import type { Scenario } from '../../scenario/schema.ts';
import type { Member } from '../../world/member.ts';
import type { RedisNode } from '../../world/redis-node.ts';
import { CAUSE_TEXT } from './cause-text.ts';
import { findingsIn, paragraphOf } from './findings.ts';
import { actionsOf } from './losses.ts';
import { LOOK_EVERY_MS, Observer } from './observer.ts';
import { type Patience, patienceOf } from './patience.ts';
import { explained, inspected, measured, type Playing } from './playing.ts';
import type { Afterwards, Loss } from './report.ts';

const LOSS_AT_MS = 5000;
/** From a cold start, replicas have to sync and sentinels to find them. */
const COLD_LOSS_AT_MS = 25_000;
/** For a returning node to be repointed and to sync. */
const SETTLING_MS = 25_000;
/** Redis waits up to 10 s for its replicas before it shuts down. */
const SHUTDOWN_MS = 15_000;
const SHUTDOWN_STEP_MS = 50;
/** Once a replica is refused, time enough for the sentinels to start and to be refused too. */
const REFUSED_LOOKS = 3;

/** Runs a deployment under its load, and takes something away. */
export class Rehearsal {
  /** Other nodes look for a lost one by a name that goes with it. */
  hasLostAName = false;
  private readonly run: Run;
  private readonly observer: Observer;

  constructor(
    scenario: Scenario,
    private readonly loss: Loss,
  ) {
    this.run = new Run(scenario);
    this.observer = new Observer(this.run);
  }

  async play(): Promise<Playing> {
    const { run, loss, observer } = this;
    const lossAtMs = run.scenario.start === 'cold' ? COLD_LOSS_AT_MS : LOSS_AT_MS;
    if (loss.kind === 'nothing') return this.start(lossAtMs);
    await run.advanceTo(msToNs(lossAtMs));
    const patience = patienceOf(run.world);
    await this.strike();
    const recovers = await observer.watch(patience);
    if (loss.how === 'successorRestarts') return this.restartSuccessor(recovers, patience);
    if (!recovers) return explained(observer, loss, loss.nodes, false);
    if (loss.kind === 'network') await run.do({ heal: 'all' });
    observer.cutOff = [];
    // What a returning node does to the data shows only once it has synced.
    const isMasterBack = observer.beforeFault.masters.some(
      ({ name, node }) => loss.nodes.includes(name) && node.isUp,
    );
    return explained(observer, loss, loss.nodes, !isMasterBack || (await this.settle(patience)));
  }

  /** After `play` has ended in recovery: freezes the master that has the fewest replicas left. */
  async loseAnother(): Promise<Afterwards | undefined> {
    const { run, loss, observer } = this;
    if (loss.kind === 'nothing' || loss.how === 'successorRestarts' || observer.isReplicaRefused)
      return undefined;
    const [weakest] = observer.masters.toSorted(
      (a, b) => observer.replicasOf(a).length - observer.replicasOf(b).length,
    );
    if (observer.replicasOf(weakest).length === 0)
      return { canFailOver: false, cause: CAUSE_TEXT.noReplicaLeft(weakest.name) };
    await observer.wait(SETTLING_MS);
    const patience = patienceOf(run.world);
    observer.noteFault([weakest.name]);
    await run.do({ pause: weakest.name });
    const canFailOver = await observer.watch(patience, () => observer.successorOf(weakest) !== undefined);
    const { obstacles } = observer;
    return canFailOver || obstacles.length === 0
      ? { canFailOver }
      : { canFailOver, cause: paragraphOf(obstacles) };
  }

  private async start(untilMs: number): Promise<Playing> {
    const { run, observer } = this;
    for (let refusedLooks = 0; observer.nowMs < untilMs;) {
      await observer.wait(Math.min(LOOK_EVERY_MS, untilMs - observer.nowMs));
      if (!observer.isReplicaRefused || ++refusedLooks < REFUSED_LOOKS) continue;
      const obstacles = findingsIn(refusalsAmongNodes(observer.account), run.world);
      return { ...measured(observer, false), obstacles, scenario: { ...run.scenario, until: untilMs } };
    }
    return inspected(observer);
  }

  private async strike(): Promise<void> {
    const { run, loss, observer } = this;
    const { topology } = run.scenario;
    const nodes = loss.nodes.map((name) => run.world.nodeNamed(name));
    const isInside = ({ machine }: Member): boolean =>
      loss.kind === 'zone'
        ? machine.zone === loss.name
        : loss.kind !== 'node' && machine === nodes[0].machine;
    const inside = observer.application.clients.filter(isInside).map(({ name }) => name);
    observer.noteFault(loss.nodes, inside);
    const outside = observer.application.clients.map(({ name }) => name);
    observer.cutOff = loss.kind === 'network' ? loss.nodes : [];
    // A container's name goes with it by itself.
    const isNameGone = topology.addressing === 'name' && loss.kind !== 'network' && loss.how !== 'crash';
    const seekers = [...run.world.nodes.values()].filter((node) => !nodes.includes(node));
    this.hasLostAName =
      loss.how !== 'successorRestarts' &&
      nodes.some(
        (node) => (isNameGone || node.plan.container) && seekers.some((seeker) => seeksByName(seeker, node)),
      );
    for (const action of actionsOf(loss, topology, { inside, outside })) await run.do(action);
    if (isNameGone)
      for (const dns of loss.nodes) await run.do({ dns, to: 'none', delay: topology.nameMissDelay ?? 0 });
  }

  /** Stops and starts the new master, as an operator would. Then the old master comes back, and has to rejoin. */
  private async restartSuccessor(hasRecovered: boolean, patience: Patience): Promise<Playing> {
    const { run, loss, observer } = this;
    const former = observer.beforeFault.masters.find(({ name }) => name === loss.name);
    const successor = hasRecovered && former && !observer.isReplicaRefused && observer.successorOf(former);
    if (!successor) return { ...measured(observer, false), isMoot: true };
    const { name, node } = successor;
    await observer.wait(SETTLING_MS);
    observer.noteFault([name]);
    await run.do({ stop: name });
    while (node.isUp && observer.nowMs - observer.beforeFault.atMs < SHUTDOWN_MS)
      await observer.wait(SHUTDOWN_STEP_MS);
    await run.do({ restart: name });
    if (!(await observer.watch(patience))) return explained(observer, loss, [name], false);
    if (run.scenario.topology.addressing === 'name') await run.do({ dns: loss.name, to: loss.name });
    await run.do({ restart: loss.name });
    return explained(observer, loss, [name], await this.settle(patience));
  }

  private settle(patience: Patience): Promise<boolean> {
    return this.observer.watch({ ...patience, noticeMs: SETTLING_MS });
  }
}

function seeksByName(seeker: RedisNode, sought: RedisNode): boolean {
  const { server, plan, world } = seeker;
  const upstream = server?.config.values.replicaof;
  if (upstream) return plan.replicaOf === sought.name && !isIpAddress(upstream.host);
  const known = mastersMonitoredBy(seeker).flatMap(({ instances }) => instances);
  return known.some(
    ({ address: { hostname, ip, port } }) =>
      !isIpAddress(hostname) && world.nodeAt({ host: ip, port }) === sought,
  );
}
