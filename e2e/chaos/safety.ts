import type { Run } from '../../src/lab/run.ts';
import { clusterSignals, clusterSummary } from '../../src/redis/cluster/inspect.ts';
import { inspectSentinel } from '../../src/redis/sentinel/inspect.ts';
import type { Server } from '../../src/redis/server/server.ts';
import type { Process } from '../../src/sim/process.ts';

interface Deed {
  /** The candidate voted for, or the winner. */
  who: string;
  process: Process;
  /** By its own thread's clock. */
  atNs: number;
}

/** What must hold throughout: one vote per voter and epoch, and one winner per epoch. */
export class Safety {
  readonly violations: string[] = [];
  voteCount = 0;
  winCount = 0;
  private readonly deeds = new Map<string, Deed>();
  /** Elections up to this epoch may have counted a vote that a wiped disk has forgotten. */
  private forgottenEpoch = -1;
  private readonly lastVotedEpoch = new Map<string, number>();

  constructor({ world, acting }: Run) {
    world.serverCreated.on(({ name }, server) => {
      const { voted, elected } = clusterSignals(server);
      const idOf = (): string => clusterSummary(server)?.id ?? name;
      voted.on((epoch, candidateId) => this.vote(server, idOf(), 'the cluster', epoch, candidateId));
      elected.on((epoch) => this.win(server, 'the cluster', epoch));
    });
    world.simulation.logged.on(({ name }, text) => {
      const [event, ...words] = text.split(' ', 3);
      if (event !== '+vote-for-leader' && event !== '+elected-leader') return;
      const server = world.nodes.get(name)?.server as Server;
      const { id, masters } = inspectSentinel(server) ?? { id: '', masters: [] };
      for (const { name: master, vote, failover } of masters) {
        if (event === '+elected-leader') {
          if (master === words[1] && !failover.isForced) this.win(server, master, failover.epoch);
        } else if (vote?.leaderId === words[0] && vote.epoch === Number(words[1])) {
          this.vote(server, id, master, vote.epoch, vote.leaderId);
        }
      }
    });
    acting.on((step) => {
      if (!('wipe' in step) || !world.nodes.get(step.restart)?.isSentinel) return;
      this.forgottenEpoch = Math.max(this.forgottenEpoch, this.lastVotedEpoch.get(step.restart) ?? -1);
    });
  }

  private vote(server: Server, voterId: string, about: string, epoch: number, candidateId: string): void {
    const { name } = server.host as Process;
    this.voteCount++;
    this.lastVotedEpoch.set(name, epoch);
    const earlier = this.record(`${voterId}/${about}/${epoch}`, candidateId, server);
    if (earlier) this.violations.push(`${name} voted twice about ${about} in epoch ${epoch}`);
  }

  private win(server: Server, about: string, epoch: number): void {
    const { name } = server.host as Process;
    this.winCount++;
    const earlier = this.record(`${about}/${epoch}`, name, server);
    if (earlier && epoch > this.forgottenEpoch)
      this.violations.push(`${earlier.who} and ${name} both won epoch ${epoch} of ${about}`);
  }

  /** Gives the deed that this one contradicts. */
  private record(key: string, who: string, { host }: Server): Deed | undefined {
    const earlier = this.deeds.get(key);
    this.deeds.set(key, { who, process: host as Process, atNs: host.nowNs() });
    // A process that died while it still waited for its disk has told nobody.
    const wasTold = earlier && (earlier.process.isAlive || earlier.process.endedNs >= earlier.atNs);
    return wasTold && earlier.who !== who ? earlier : undefined;
  }
}
