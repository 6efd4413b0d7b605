import type { Experiment, Observations } from '../experiment.ts';
import type { Trial } from '../trial.ts';

const FULLY_SYNCED = /sync: Finished with success/;
const PARTLY_SYNCED = /Master accepted a Partial Resynchronization/;
const PING_PERIOD_MS = 10_000;
const CRON_PERIOD_MS = 1000;
const KIB = 'x'.repeat(1024);

const PROCESS_START =
  'the real time includes starting a process, and waiting for a core and the disk. ' +
  'A simulated process starts at once and has a core to itself.';
const SCHEDULING =
  'both take a few round trips. The real spread of a few milliseconds is processes waiting for two shared cores.';

/** As the real logs were masked. A forked child's lines race with its parent's, and are left out. */
function logOf(trial: Trial, node: string): string {
  return trial
    .lines(/^(?!Fork CoW)/, node)
    .map(({ text }) => text.replace(/(?<=request from )'.*'/, '...').replace(/[\d.]+:6379/g, 'ADDRESS'))
    .map((text) => text.replace(/\b[\da-f]{40}\b/g, 'ID').replace(/\d+(\.\d+)*/g, 'N'))
    .join(' | ');
}

function firstSync(id: string, title: string, config: Record<string, number>): Experiment {
  return {
    id,
    title,
    scenario: { start: 'cold', topology: { mode: 'replication', replicas: 0, config } },
    async perform(trial) {
      await trial.until(/Ready to accept/);
      trial.startClock();
      await trial.do({ add: 'r1', replicaOf: 'm1' });
      return { milestones: { spawn_to_synced: await trial.until(FULLY_SYNCED) } };
    },
    explanations: { spawn_to_synced: PROCESS_START },
  };
}

const silentMaster: Experiment = {
  id: 'D.silent_master',
  title: 'SIGSTOP on the master',
  scenario: { topology: { mode: 'replication', replicas: 1 } },
  async perform(trial) {
    await trial.idle(PING_PERIOD_MS);
    trial.startClock();
    await trial.do({ pause: 'm1' });
    const noticedMs = await trial.until(/MASTER timeout/);
    await trial.advance(CRON_PERIOD_MS);
    return { milestones: { replica_notices: noticedMs }, outcomes: { replica_log: logOf(trial, 'r1') } };
  },
};

/** Takes one master and two spare servers through each kind of sync in turn. */
class Steps {
  readonly seen: Required<Pick<Observations, 'milestones' | 'outcomes'>> = { milestones: {}, outcomes: {} };

  constructor(private readonly trial: Trial) {}

  async perform(): Promise<Observations> {
    const { trial } = this;
    await this.write(100, 'value');
    await this.step('first_sync', 'm1', 'n1', FULLY_SYNCED, () => this.follow('n1', 'm1'));
    await this.step('link_killed', 'm1', 'n1', PARTLY_SYNCED, () => this.killLink());
    await this.step('short_disconnect', 'm1', 'n1', PARTLY_SYNCED, () => this.freezeReplica(100));
    await this.step('backlog_overflow', 'm1', 'n1', FULLY_SYNCED, () => this.freezeReplica(2048));
    await this.follow('n2', 'm1');
    await trial.until(FULLY_SYNCED, 'n2');
    await trial.advance(CRON_PERIOD_MS);
    await this.killMaster();
    await this.step('repoint_after_failover', 'n1', 'n2', PARTLY_SYNCED, async () => {
      await trial.command('n1', 'REPLICAOF NO ONE');
      await trial.command('n1', 'SET after failover');
      await this.follow('n2', 'n1');
    });
    await trial.do({ restart: 'm1', wipe: true });
    await this.step('restarted_old_master', 'n1', 'm1', FULLY_SYNCED, () => this.follow('m1', 'n1'));
    return this.seen;
  }

  /** `act` may return when the timing starts, if that is later than its own start. */
  private async step(
    name: string,
    master: string,
    replica: string,
    synced: RegExp,
    act: () => Promise<number | void>,
  ): Promise<void> {
    const { trial, seen } = this;
    await trial.idle(CRON_PERIOD_MS);
    trial.startClock();
    const startMs = (await act()) ?? 0;
    const endMs = await trial.until(synced, replica);
    await trial.advance(200);
    const stats = (await trial.command(master, 'INFO stats')) as string;
    seen.milestones[name] = endMs && endMs - startMs;
    seen.outcomes[`${name}_counters`] = (stats.match(/^sync_\w+:\d+/gm) ?? []).join(' ').replaceAll(':', '=');
    seen.outcomes[`${name}_master_log`] = logOf(trial, master);
    seen.outcomes[`${name}_replica_log`] = logOf(trial, replica);
  }

  private async follow(replica: string, master: string): Promise<void> {
    await this.trial.command(
      replica,
      `REPLICAOF ${this.trial.run.world.nodes.get(master)?.address.host} 6379`,
    );
  }

  private async killLink(): Promise<void> {
    await this.trial.command('m1', 'CLIENT KILL TYPE replica');
  }

  private async write(count: number, value: string): Promise<void> {
    for (let index = 0; index < count; index++)
      await this.trial.command('m1', ['SET', `key:${index % 100}`, value]);
  }

  private async freezeReplica(writeCount: number): Promise<number> {
    const { trial } = this;
    await trial.do({ pause: 'n1' });
    await this.killLink();
    await this.write(writeCount, KIB);
    await trial.advance(2000);
    await trial.idle(1000);
    await trial.do({ resume: 'n1' });
    return trial.nowMs;
  }

  /** The real log was kept up to the third redial. */
  private async killMaster(): Promise<void> {
    const { trial } = this;
    trial.startClock();
    await trial.do({ kill: 'm1' });
    await trial.until(/Connection refused/, 'n2', { count: 4 });
    this.seen.outcomes.master_killed_replica_log = logOf(trial, 'n2');
  }
}

export const REPLICATION_EXPERIMENTS: Experiment[] = [
  firstSync('D.first_sync_delay0', 'a first sync with no delay', { 'repl-diskless-sync-delay': 0 }),
  firstSync('D.first_sync_started_together', 'a first sync', {}),
  silentMaster,
  {
    id: 'D.steps',
    title: 'each kind of sync in turn',
    scenario: { topology: { mode: 'standalone', spares: 2 } },
    perform: (trial) => new Steps(trial).perform(),
    explanations: {
      link_killed: SCHEDULING,
      short_disconnect: SCHEDULING,
      repoint_after_failover: SCHEDULING,
    },
  },
];
