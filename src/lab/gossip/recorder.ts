import type { Segment } from '../../sim/segment.ts';
import { nsToMs } from '../../sim/time.ts';
import { clusterSignals, type OpinionChange } from '../../redis/cluster/inspect.ts';
import { clusterIdentity, isHeartbeat } from '../../redis/cluster/inspect-gossip.ts';
import type { Server } from '../../redis/server/server.ts';
import { isAwake } from '../account/reachability.ts';
import type { History } from '../history/history.ts';
import { Track } from '../history/track.ts';
import type { Run } from '../run.ts';
import type { Step } from '../scenario/action-schema.ts';
import type { RedisNode } from '../world/redis-node.ts';
import { ArrivalStory } from './arrival.ts';
import { FailureStory } from './failure.ts';
import { awakeIdentityOf } from './story.ts';

type AnyStory = ArrivalStory | FailureStory;

/** A story holds a few stances for each node, so a large cluster keeps fewer stories. */
const NODE_STORIES_KEPT = 4000;
const FEWEST_STORIES_KEPT = 6;
const MEET_COMMAND = /^\s*cluster\s+meet\s+(\S+)\s+(\d+)/i;

/** Follows one story at a time. A MEET, a node that falls silent, or a cut begins the next. */
export class GossipRecorder {
  /** Every node that there has been, in order of arrival, so that a picture can keep each in its place. */
  readonly roster = new Map<string, { atMs: number; isNewcomer: boolean }>();
  private readonly stories: Track<AnyStory>;

  constructor(
    private readonly run: Run,
    private readonly history: History,
  ) {
    const { world } = run;
    this.stories = new Track(Math.max(FEWEST_STORIES_KEPT, NODE_STORIES_KEPT / world.nodes.size));
    if (run.scenario.topology.mode !== 'cluster') return;
    for (const node of world.nodes.values()) this.enrol(node, -Infinity);
    world.serverCreated.on((node, server) => this.listenTo(node, server));
    world.simulation.network.sent.on((segment) => this.onSent(segment));
    world.simulation.exited.on(({ name }) => {
      const node = world.nodes.get(name);
      if (node) this.onSilence(node);
    });
    run.acted.on((step) => this.onStep(step));
  }

  hasHadNews(ms: number): boolean {
    return this.stories.countUpTo(ms) > 0;
  }

  storyAt(ms: number): AnyStory | undefined {
    const story = this.stories.at(ms);
    return story?.canTell(ms) ? story : undefined;
  }

  sample(): void {
    this.stories.last?.review();
  }

  private get nowMs(): number {
    return nsToMs(this.run.nowNs);
  }

  private enrol({ name, plan }: RedisNode, atMs: number): void {
    if (!this.roster.has(name)) this.roster.set(name, { atMs, isNewcomer: plan.role === 'spare' });
  }

  private listenTo(node: RedisNode, server: Server): void {
    this.enrol(node, this.nowMs);
    const { meetOrdered, nodeLearned, opinionChanged, reportChanged } = clusterSignals(server);
    meetOrdered.on(({ ip, port }) => this.onMeet(node, ip, port));
    opinionChanged.on((change) => this.onOpinion(node, change));
    nodeLearned.on((id, tellerId) => {
      const story = this.stories.last;
      if (story instanceof ArrivalStory && story.subjectId === id) story.onLearned(node, tellerId);
    });
    reportChanged.on(({ subjectId, reporterId, isFailing }) => {
      const story = this.stories.last;
      if (story instanceof FailureStory && story.subjectId === subjectId)
        story.onReport(node, isFailing ? reporterId : undefined);
    });
  }

  private onSent(segment: Segment): void {
    const { payload } = segment;
    if (isHeartbeat(payload)) this.stories.last?.onHeartbeat(segment, payload);
  }

  private onStep(step: Step): void {
    const { nodes } = this.run.world;
    if ('run' in step) {
      // A paused lab shows the story at once, and not only when the command has reached its node.
      const [, ip, port] = MEET_COMMAND.exec(step.run) ?? [];
      const node = nodes.get(step.node);
      if (ip && node) this.onMeet(node, ip, Number(port));
      return;
    }
    const frozen = 'pause' in step ? nodes.get(step.pause) : undefined;
    if (frozen?.isUp) this.onSilence(frozen);
    if ('cut' in step) this.onCut();
    this.stories.last?.review();
  }

  /** Whichever of the two is alone is the newcomer. */
  private onMeet(node: RedisNode, ip: string, port: number): void {
    const other = this.run.world.nodeAt({ host: ip, port });
    if (!other || other === node) return;
    const [newcomer, contact] = awakeIdentityOf(other)?.isAlone ? [other, node] : [node, other];
    const identity = awakeIdentityOf(newcomer);
    const story = this.stories.last;
    if (identity?.isAlone && !(story instanceof ArrivalStory && story.subjectId === identity.id))
      this.begin(() => new ArrivalStory(this.run, this.history, newcomer, identity.id, contact));
  }

  private onSilence(node: RedisNode): void {
    const identity = node.server && clusterIdentity(node.server);
    const story = this.stories.last;
    const failure = story instanceof FailureStory ? story : undefined;
    const goesOn = failure?.subjectId === identity?.id && failure?.isDoubted;
    // Of the nodes that one fault takes, the story is about the first master.
    const isBystander = failure?.atMs === this.nowMs && (isMaster(failure.subject) || !identity?.isMaster);
    if (!identity || identity.isAlone || goesOn || isBystander) return story?.review();
    this.begin(() => new FailureStory(this.run, this.history, node, identity.id));
  }

  /** Each side suspects the other. The story is about the smaller side, as the larger is the one to decide. */
  private onCut(): void {
    const { from = [], to = [] } = this.history.cuts.last?.cuts.at(-1) ?? {};
    const sides = [from, to].map((names) =>
      names.flatMap((name) => this.run.world.nodes.get(name) ?? []).filter(isAwake),
    );
    const [smaller] = sides.sort(
      (a, b) => a.length - b.length || Number(b.some(isMaster)) - Number(a.some(isMaster)),
    );
    const subject = smaller.find(isMaster) ?? smaller.at(0);
    if (subject) this.onSilence(subject);
  }

  private onOpinion(node: RedisNode, { subjectId, cause }: OpinionChange): void {
    const story = this.stories.last;
    const failure = story instanceof FailureStory ? story : undefined;
    if (failure?.subjectId === subjectId && !(failure.isOver && cause.kind === 'timeout'))
      return failure.onOpinion(node, cause);
    if (cause.kind !== 'timeout' || failure?.isDoubted) return;
    // No fault was seen, so the node is just late: it is busy, or the network is slow.
    const { names, account } = this.history;
    const subject = this.run.world.nodes.get(names.ofId(subjectId));
    if (subject && awakeIdentityOf(subject)?.id === subjectId && account.reachability.canTalk(node, subject))
      this.begin(() => new FailureStory(this.run, this.history, subject, subjectId, true));
  }

  private begin(makeStory: () => AnyStory): void {
    if (this.nowMs < 0) return;
    this.stories.last?.end();
    this.stories.add(makeStory());
  }
}

function isMaster({ server }: RedisNode): boolean {
  return (server && clusterIdentity(server)?.isMaster) ?? false;
}
