import { msToNs } from '../../../src/sim/time.ts';
import type { AppTier } from '../../../src/lab/app/tier.ts';
import type { CacheState } from '../../../src/lab/probes/cache.ts';
import type { CacheWitness } from './cache-witness.ts';
import type { Comparison } from './comparison.ts';

/** The database's queue against the wire, and its promised restarts against what then happens. */
export class DatabaseCheck {
  private wastedBefore = 0;

  constructor(
    private readonly comparison: Comparison,
    private readonly witness: CacheWitness,
  ) {
    const { world } = comparison.run;
    world.simulation.exited.on(
      ({ name }) => name === 'db' && (this.wastedBefore = world.app?.tally.counts.wasted ?? 0),
    );
  }

  check({ database, total }: CacheState): void {
    const { comparison, witness } = this;
    const member = (comparison.run.world.app as AppTier).database;
    const { cores, connections, query } = member.options;
    comparison.figure(
      'what the database can do',
      database.capacity,
      (Math.min(cores, connections) * 1000) / query,
    );
    comparison.same('whether the database runs', ['up', 'paused'].includes(database.status), member.isUp);
    if (!member.isUp) return this.checkRestart(database.restartsInMs);
    if (member.process?.isPaused) return;
    // A query without a reply is running, is waiting, or was wasted.
    const wasted = total.wasted - this.wastedBefore;
    const unanswered = [...witness.unansweredQueries];
    comparison.figure(
      'running + waiting + wasted queries',
      database.running + database.waiting + wasted,
      unanswered.length,
    );
    comparison.figure(
      'the running queries',
      database.running,
      Math.min(connections, unanswered.length - wasted),
    );
    const closedAt = (end: 'client' | 'server'): number =>
      unanswered.filter((each) => each[end].state === 'closed').length;
    comparison.figure('abandoned + wasted queries', database.abandoned + wasted, [
      closedAt('server'),
      Math.max(closedAt('client'), closedAt('server')),
    ]);
  }

  private checkRestart(restartsInMs: number | undefined): void {
    const { comparison } = this;
    const member = (comparison.run.world.app as AppTier).database;
    const { process } = member;
    const [askedMs, stepCount] = [comparison.nowMs, comparison.stepCount];
    const watchMs = restartsInMs ?? member.options.autoRestart;
    comparison.run.world.operator.host
      .timer(() => {
        if (comparison.stepCount === stepCount)
          comparison.same(
            `whether the database was back ${watchMs} ms after ${askedMs}`,
            restartsInMs !== undefined,
            member.process !== process,
          );
      })
      .start(msToNs(watchMs + 1));
  }
}
