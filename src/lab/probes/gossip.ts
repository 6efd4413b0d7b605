import { nsToMs } from '../../sim/time.ts';
import { clusterSignals, type OpinionChange } from '../../redis/cluster/inspect.ts';
import type { History } from '../history/history.ts';
import { Track } from '../history/track.ts';
import type { Run } from '../run.ts';
import { BusMeter, type BusTraffic } from './bus-traffic.ts';
import type { ProbeContext, ProbeGroup } from './probe.ts';

/** How the news reached one node. */
export interface Hearing {
  name: string;
  /** The first master whose gossip said that it suspected the subject. */
  rumour?: { atMs: number; from: string };
  /** Its own ping went unanswered. */
  suspectedAtMs?: number;
  /** `from` is whose broadcast it took; absent if it counted a majority itself. */
  failed?: { atMs: number; from?: string };
}

/** The spread of the news that one node is gone. */
export interface Story {
  subject: string;
  /** When the subject went down or was cut off, if that is why it is suspected. Otherwise, the first suspicion. */
  atMs: number;
  isTimedFromFault: boolean;
  hearings: Hearing[];
}

interface OpenStory {
  subject: string;
  /** Of the first suspicion. */
  atMs: number;
  faultMs: number | undefined;
  hearings: Map<string, Hearing>;
  /** Someone has heard from the subject again, so the next suspicion begins another story. */
  isOver: boolean;
}

const STORIES_KEPT = 200;
const TRAFFIC_WINDOW_MS = 10_000;

export class GossipRecorder {
  readonly stories = new Track<OpenStory>(STORIES_KEPT);
  readonly traffic = new Track<{ atMs: number; bytes: number; messages: number }>(2000);
  private readonly latest = new Map<string, OpenStory>();
  private readonly meter: BusMeter;

  constructor(
    private readonly run: Run,
    private readonly history: History,
  ) {
    this.meter = new BusMeter(run.world.simulation);
    run.world.serverCreated.on(({ name, isSentinel }, server) => {
      if (isSentinel) return;
      const { opinionChanged, reportChanged } = clusterSignals(server);
      opinionChanged.on((change) => this.onOpinion(name, change));
      reportChanged.on(({ subjectId, reporterId, isFailing }) => {
        const story = isFailing ? this.latest.get(history.names.ofId(subjectId)) : undefined;
        if (story && !story.isOver)
          hearingIn(story, name).rumour ??= { atMs: nsToMs(run.nowNs), from: history.names.ofId(reporterId) };
      });
    });
  }

  sample(atMs: number): void {
    this.traffic.add({ atMs, bytes: this.meter.bytes, messages: this.meter.messages });
  }

  private onOpinion(observer: string, { subjectId, opinion, cause }: OpinionChange): void {
    const { names } = this.history;
    const [subject, atMs] = [names.ofId(subjectId), nsToMs(this.run.nowNs)];
    let story = this.latest.get(subject);
    if (opinion === 'ok' || atMs < 0) {
      if (story) story.isOver = true;
      return;
    }
    if (!story || story.isOver) {
      const { shards, reachability, world } = this.history.account;
      const [silent, listener] = [shards.memberWithId(subjectId), world.nodes.get(observer)];
      const faultMs = silent && listener && reachability.silentSinceMs(silent, listener);
      this.latest.set(subject, (story = { subject, atMs, faultMs, hearings: new Map(), isOver: false }));
      this.stories.add(story);
    }
    const hearing = hearingIn(story, observer);
    if (opinion === 'pfail') hearing.suspectedAtMs ??= atMs;
    else hearing.failed ??= { atMs, from: cause.kind === 'broadcast' ? names.ofId(cause.fromId) : undefined };
  }
}

function hearingIn({ hearings }: OpenStory, name: string): Hearing {
  if (!hearings.has(name)) hearings.set(name, { name });
  return hearings.get(name) as Hearing;
}

export interface GossipAnswer {
  story: Story | undefined;
  traffic: BusTraffic | undefined;
}

export const gossipProbe = {
  /** The latest story about that member or, if it has none, the main story of the latest fault. */
  fromJournal({ history, nowMs }: ProbeContext, { about }: { about: string | undefined }): GossipAnswer {
    const recorder = history.recorder(GossipRecorder);
    const stories = recorder.stories.between(-1, nowMs);
    const open = stories.findLast(({ subject }) => subject === about) ?? mainStoryIn(stories, nowMs);
    const [first, last] = [Math.max(0, nowMs - TRAFFIC_WINDOW_MS), nowMs].map((ms) =>
      recorder.traffic.at(ms),
    );
    const nodes = history.members.at(nowMs).filter(({ cluster }) => cluster);
    const nodeSeconds = first && last ? (nodes.length * (last.atMs - first.atMs)) / 1000 : 0;
    const traffic =
      first && last && nodeSeconds > 0
        ? {
            nodeCount: nodes.length,
            bytesPerNodeSecond: (last.bytes - first.bytes) / nodeSeconds,
            messagesPerNodeSecond: (last.messages - first.messages) / nodeSeconds,
          }
        : undefined;
    return { traffic, story: open && storyAt(open, history, nowMs) };
  },
};

/** A node that is cut off suspects everyone, so one cut begins many stories. The main one has spread furthest. */
function mainStoryIn(stories: readonly OpenStory[], nowMs: number): OpenStory | undefined {
  const startOf = ({ faultMs, atMs }: OpenStory): number => faultMs ?? atMs;
  const latestMs = Math.max(...stories.map(startOf));
  const spreadOf = ({ hearings }: OpenStory): number =>
    [...hearings.values()]
      .flatMap(({ suspectedAtMs, failed }) => [suspectedAtMs, failed?.atMs])
      .filter((ms) => ms !== undefined && ms <= nowMs).length;
  return stories
    .filter((story) => startOf(story) === latestMs)
    .sort((a, b) => spreadOf(a) - spreadOf(b))
    .at(-1);
}

function storyAt({ subject, atMs, faultMs, hearings }: OpenStory, history: History, nowMs: number): Story {
  const members = history.members.at(atMs);
  const observers = members.filter(
    ({ name, cluster, role }) => name !== subject && cluster && role !== 'spare',
  );
  const ifPast = <T extends { atMs: number }>(item: T | undefined): T | undefined =>
    item && item.atMs <= nowMs ? item : undefined;
  return {
    subject,
    atMs: faultMs ?? atMs,
    isTimedFromFault: faultMs !== undefined,
    hearings: observers.map(({ name }) => {
      const { rumour, suspectedAtMs = Infinity, failed } = hearings.get(name) ?? {};
      return {
        name,
        rumour: ifPast(rumour),
        failed: ifPast(failed),
        suspectedAtMs: ifPast({ atMs: suspectedAtMs })?.atMs,
      };
    }),
  };
}

export const GOSSIP_PROBES = {
  probes: { gossip: gossipProbe },
  recorders: [GossipRecorder],
} satisfies ProbeGroup;
