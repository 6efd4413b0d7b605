import type { Arrival } from '../gossip/arrival.ts';
import { type Failure, FailureStory } from '../gossip/failure.ts';
import { type BusMark, busMarksAt, exampleAt, type FeaturedHeartbeat } from '../gossip/heartbeats.ts';
import { GossipRecorder } from '../gossip/recorder.ts';
import { busTrafficProbe, BusTrafficRecorder } from './bus-traffic.ts';
import type { ProbeContext, ProbeGroup } from './probe.ts';

export interface GossipAnswer {
  /** The nodes that the cluster began with, and those that came to it from outside. Removed ones are listed too. */
  founders: string[];
  newcomers: string[];
  story: Arrival | Failure | undefined;
  /** While there is no story. */
  calm: Calm | undefined;
}

export interface Calm {
  /** The running nodes of the cluster. */
  nodeCount: number;
  /** A node that runs, and that none has been told of. */
  stranger: string | undefined;
  example: FeaturedHeartbeat | undefined;
}

export const gossipProbe = {
  fromJournal({ history, nowMs }: ProbeContext, _: unknown): GossipAnswer {
    const recorder = history.recorder(GossipRecorder);
    const roster = [...recorder.roster].filter(([, { atMs }]) => atMs <= nowMs);
    const [founders, newcomers] = [false, true].map((wanted) =>
      roster.filter(([, { isNewcomer }]) => isNewcomer === wanted).map(([name]) => name),
    );
    const story = recorder.storyAt(nowMs)?.at(nowMs);
    if (story) return { founders, newcomers, story, calm: undefined };
    const running = history.members.at(nowMs).filter(({ cluster, status }) => cluster && status === 'up');
    const stranger = running.find(({ role, origin }) => role === 'spare' && origin.role === 'spare');
    const calm = {
      nodeCount: running.filter(({ role }) => role !== 'spare').length,
      stranger: recorder.hasHadNews(nowMs) ? undefined : stranger?.name,
      example: exampleAt(history, nowMs),
    };
    return { founders, newcomers, story, calm };
  },
};

export const busMarksProbe = {
  isAnimated: true,
  fromJournal({ history, nowMs }: ProbeContext, _: unknown): BusMark[] {
    const recorder = history.recorder(GossipRecorder);
    const story = recorder.storyAt(nowMs);
    const news = story && { subjectId: story.subjectId, isFailure: story instanceof FailureStory };
    return busMarksAt(history, nowMs, history.members.at(0).length, news);
  },
};

export const GOSSIP_PROBES = {
  probes: { gossip: gossipProbe, busMarks: busMarksProbe, busTraffic: busTrafficProbe },
  recorders: [GossipRecorder, BusTrafficRecorder],
} satisfies ProbeGroup;
