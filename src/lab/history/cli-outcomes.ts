import type { Run } from '../run.ts';
import type { CliJob } from '../world/cli-jobs.ts';
import type { Events } from './events.ts';

/** A redis-cli that an action starts works unseen, so its end is news. */
export function reportCliOutcomes({ world, acting, acted }: Run, events: Events): void {
  const watched = new WeakSet<CliJob>();
  let isStartedByAction = false;
  acting.on((step) => (isStartedByAction = 'cli' in step));
  acted.on(() => (isStartedByAction = false));
  world.cli.started.on((job) => isStartedByAction && watched.add(job));
  world.cli.ended.on((job) => {
    // Anything else that it is asked to do shows in the nodes' own events.
    if (!watched.has(job) || (job.status === 0 && !job.line.includes('--cluster'))) return;
    const subject = /--cluster (\S+)/.exec(job.line)?.[1] ?? '';
    const lastLine = job.output.trimEnd().split('\n').at(-1) ?? '';
    events.add(
      '',
      job.status === 0
        ? { kind: 'cliDone', subject }
        : { kind: 'cliFailed', subject, detail: lastLine.slice(-200) },
    );
  });
}
