import { featured } from '../../account/failovers/failover.ts';
import { type Conclusion, conclusionAt } from '../../history/conclusion.ts';
import type { WatchedKeyState } from '../../history/watched-key.ts';
import type { ProbeContext, ProbeGroup } from '../probe.ts';
import { type Ballots, ballotsOf } from './ballots.ts';
import type { Election } from './election.ts';
import { clusterElection } from './of-cluster.ts';
import { sentinelElection } from './of-sentinels.ts';

/** The failover under way or, with none, the last one. False when nobody is left who could vote. */
export const electionProbe = {
  /** `selected` is a member, whose shard and whose count are preferred. */
  fromJournal(context: ProbeContext, { selected }: { selected: string | undefined }): Election | false {
    const { history, nowMs } = context;
    const { account } = history;
    const picked = history.members.statesOf(selected ?? '')?.at(nowMs);
    const failover = featured(account.failovers.upTo(nowMs), picked?.shard);
    const electionOf =
      account.world.scenario.topology.mode === 'cluster' ? clusterElection : sentinelElection;
    return electionOf(context, failover, picked) ?? false;
  },
};

/** The same failover, with every candidate's votes. */
export const ballotsProbe = {
  fromJournal(context: ProbeContext, _: unknown): Ballots | false {
    const { account } = context.history;
    const failover = featured(account.failovers.upTo(context.nowMs), undefined);
    // A cluster at peace has no tally to show, and may have a thousand nodes to ask.
    if (!failover && account.world.scenario.topology.mode === 'cluster') return false;
    const election = electionProbe.fromJournal(context, { selected: undefined });
    return election && ballotsOf(context, failover, election);
  },
};

/** False until there is a key to watch. */
export const watchedKeyProbe = {
  fromJournal({ history, nowMs }: ProbeContext, _: unknown): WatchedKeyState | false {
    return history.watchedKey.states.at(nowMs) ?? false;
  },
};

/** False while the story of the latest action is still being told. */
export const conclusionProbe = {
  fromJournal({ history, nowMs }: ProbeContext, _: unknown): Conclusion | false {
    return conclusionAt(history, nowMs) ?? false;
  },
};

export const FAILOVER_PROBES = {
  probes: {
    election: electionProbe,
    ballots: ballotsProbe,
    watchedKey: watchedKeyProbe,
    conclusion: conclusionProbe,
  },
  recorders: [],
} satisfies ProbeGroup;
