import type { Host, Timer } from '../../sim/host.ts';

/** Cores shared evenly between jobs: past one job a core, each new job slows all the others. */
export class Cores<Job> {
  /** The next to finish comes last. */
  private readonly jobs: { job: Job; doneAtNs: number }[] = [];
  /** The work that a job would have had, had it been running all along. */
  private progressNs = 0;
  private updatedNs = 0;
  private readonly timer: Timer;

  constructor(
    private readonly host: Host,
    private readonly count: number,
    onDone: (job: Job) => void,
  ) {
    this.timer = host.timer(() => {
      this.catchUp();
      const [{ job }] = this.jobs.splice(-1);
      this.schedule();
      onDone(job);
    });
  }

  get jobCount(): number {
    return this.jobs.length;
  }

  private get slowdown(): number {
    return Math.max(1, this.jobs.length / this.count);
  }

  start(job: Job, workNs: number): void {
    this.catchUp();
    const doneAtNs = this.progressNs + workNs;
    const place = this.jobs.findIndex((other) => other.doneAtNs <= doneAtNs);
    this.jobs.splice(place < 0 ? this.jobs.length : place, 0, { job, doneAtNs });
    this.schedule();
  }

  private catchUp(): void {
    const nowNs = this.host.nowNs();
    if (this.jobs.length > 0) this.progressNs += (nowNs - this.updatedNs) / this.slowdown;
    this.updatedNs = nowNs;
  }

  private schedule(): void {
    const next = this.jobs.at(-1);
    if (next) this.timer.start(Math.max(0, next.doneAtNs - this.progressNs) * this.slowdown);
  }
}
