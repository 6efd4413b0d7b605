import type { Run } from '../run.ts';
import { clusterSummary } from '../../redis/cluster/inspect.ts';
import { inspectSentinel } from '../../redis/sentinel/inspect.ts';
import type { Server } from '../../redis/server/server.ts';
import { nsToMs } from '../../sim/time.ts';
import type { Process } from '../../sim/process.ts';
import { sentinelsIn } from '../account/sentinels.ts';

/** A vote cast, or an election won. */
interface Act {
  /** The candidate voted for, or the winner. */
  who: string;
  /** Of the node that did it. */
  id: string;
  process: Process;
  /** By its own thread's clock. */
  atNs: number;
}

export type SafetyRule = 'oneVotePerEpoch' | 'oneWinnerPerEpoch';

const CLUSTER = 'the cluster';
/** Only a recent epoch can still be voted in. */
const ACTS_KEPT = 100_000;

/** What must hold throughout: one vote per voter and epoch, and one winner per epoch. */
export class Safety {
  readonly violations: { rule: SafetyRule; atMs: number; problem: string }[] = [];
  /** Epochs with two winners, by the gap in Redis's own rules that let the second in. */
  readonly sharedEpochs: string[] = [];
  voteCount = 0;
  winCount = 0;
  private readonly acts = new Map<string, Act>();
  /** Elections won by a sentinel whose epoch had risen since it stood. */
  private readonly straddled = new Set<string>();
  /** Elections up to this epoch may have counted a vote that a wiped disk has forgotten. */
  private forgottenEpoch = -1;
  private readonly lastVotedEpoch = new Map<string, number>();

  constructor(private readonly run: Run) {
    const { world, acting } = run;
    world.reported.on(({ name }, event) => {
      const server = world.nodes.get(name)?.server;
      if (!server) return;
      if (event.type === 'voteGranted') this.vote(server, CLUSTER, event.epoch, event.candidate.id);
      if (event.type === 'electionWon') this.win(server, CLUSTER, event.epoch);
      if (event.type === 'leaderVotedFor')
        this.vote(server, event.master.name, event.epoch, event.candidateId);
      if (event.type !== 'instanceAnnounced' || event.channel !== '+elected-leader') return;
      const { masters = [], currentEpoch = 0 } = inspectSentinel(server) ?? {};
      const sentinelCount = sentinelsIn(world).length;
      for (const { name: master, failover, knownSentinels } of masters) {
        // A sentinel that was wiped knows too few others, so it can win without a true majority. Such a win is not checked.
        if (master === event.master.name && knownSentinels >= sentinelCount && !failover.isForced)
          this.win(server, master, failover.epoch, failover.epoch < currentEpoch);
      }
    });
    acting.on((step) => {
      if (!('wipe' in step) || !world.nodes.get(step.restart)?.isSentinel) return;
      this.forgottenEpoch = Math.max(this.forgottenEpoch, this.lastVotedEpoch.get(step.restart) ?? -1);
    });
  }

  private vote(server: Server, about: string, epoch: number, candidateId: string): void {
    const { name } = server.host as Process;
    this.voteCount++;
    this.lastVotedEpoch.set(name, epoch);
    const earlier = this.record(`${idOf(server)}/${about}/${epoch}`, candidateId, server);
    if (earlier) this.violate('oneVotePerEpoch', `${name} voted twice about ${about} in epoch ${epoch}`);
  }

  private win(server: Server, about: string, epoch: number, isStraddling = false): void {
    const { name } = server.host as Process;
    const election = `${about}/${epoch}`;
    this.winCount++;
    if (isStraddling) this.straddled.add(election);
    const earlier = this.record(election, name, server);
    if (!earlier || epoch <= this.forgottenEpoch) return;
    const hasEarlierVoted = this.acts.get(`${earlier.id}/${election}`)?.who === idOf(server);
    // A sentinel whose epoch rises while it stands counts the new epoch's votes, and wins under the old number.
    if (this.straddled.has(election)) this.sharedEpochs.push('straddled-epoch');
    // Winning a cluster election spends no vote, so the new master has one to give in that same epoch.
    else if (hasEarlierVoted && about === CLUSTER) this.sharedEpochs.push('winner-votes');
    else this.violate('oneWinnerPerEpoch', `${earlier.who} and ${name} both won epoch ${epoch} of ${about}`);
  }

  private violate(rule: SafetyRule, problem: string): void {
    this.violations.push({ rule, atMs: nsToMs(this.run.nowNs), problem });
  }

  /** Gives the act that this one contradicts. */
  private record(key: string, who: string, server: Server): Act | undefined {
    const { host } = server;
    const earlier = this.acts.get(key);
    this.acts.set(key, { who, id: idOf(server), process: host as Process, atNs: host.nowNs() });
    const [oldest] = this.acts.keys();
    if (this.acts.size > ACTS_KEPT) this.acts.delete(oldest);
    // A process that died while it still waited for its disk has told nobody.
    const wasTold = earlier && (earlier.process.isAlive || earlier.process.endedNs >= earlier.atNs);
    return wasTold && earlier.who !== who ? earlier : undefined;
  }
}

function idOf(server: Server): string {
  return (server.isSentinel ? inspectSentinel(server) : clusterSummary(server))?.id ?? '';
}
