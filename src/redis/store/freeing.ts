import { Cost } from '../server/cost.ts';
import type { Server } from '../server/server.ts';
import type { Keyspace } from './keyspace.ts';
import type { Container } from './value.ts';

/** Handing a value to the background thread costs about as much as freeing this many pieces. */
const MOST_PIECES_FREED_AT_ONCE = 64;

/** The time that freeing memory takes: on the server's thread, or lazily on a thread beside it. */
export class Freeing {
  private freedCount = 0;
  private jobs: { objectCount: number; doneAtNs: number }[] = [];

  constructor(private readonly server: Server) {
    server.hooks.statsReset.on(() => {
      this.jobs = this.unfinishedJobs();
      this.freedCount = this.pendingObjects;
    });
  }

  /** INFO's `lazyfree_pending_objects`. */
  get pendingObjects(): number {
    return this.unfinishedJobs().reduce((total, job) => total + job.objectCount, 0);
  }

  /** INFO's `lazyfreed_objects`. */
  get freedObjects(): number {
    return this.freedCount - this.pendingObjects;
  }

  freeValue({ allocationCount = 1 }: Container, isLazy: boolean): void {
    this.spend(allocationCount * Cost.lookup, 1, isLazy && allocationCount > MOST_PIECES_FREED_AT_ONCE);
  }

  freeKeyspace({ entries }: Keyspace, isLazy: boolean): void {
    let costNs = entries.size * Cost.free;
    for (const { value } of entries.values)
      if (typeof value !== 'string') costNs += (value.allocationCount ?? 1) * Cost.lookup;
    this.spend(costNs, entries.size, isLazy);
  }

  private spend(costNs: number, objectCount: number, isLazy: boolean): void {
    const { host, currentClient } = this.server;
    if (!isLazy) return (currentClient ?? host).work(costNs);
    while (this.jobs.length > 0 && this.jobs[0].doneAtNs <= host.nowNs()) this.jobs.shift();
    const startNs = this.jobs.at(-1)?.doneAtNs ?? host.nowNs();
    this.jobs.push({ objectCount, doneAtNs: startNs + host.durationOf(costNs) });
    this.freedCount += objectCount;
  }

  private unfinishedJobs(): typeof this.jobs {
    const nowNs = this.server.host.nowNs();
    return this.jobs.filter((job) => job.doneAtNs > nowNs);
  }
}
