import type { Timer } from './host.ts';
import type { Process, Ready } from './process.ts';
import { NOT_SCHEDULED, type Task } from './scheduler.ts';

export class ProcessTimer implements Timer, Task, Ready {
  ticket = NOT_SCHEDULED;
  /** It has rung and waits for the thread. Stopping or moving it meanwhile takes that back. */
  private isDue = false;

  constructor(
    private readonly owner: Process,
    private readonly callback: () => void,
  ) {}

  get isRunning(): boolean {
    return this.isDue || this.ticket !== NOT_SCHEDULED;
  }

  start(delayNs: number): void {
    this.isDue = false;
    this.owner.scheduler.schedule(this, this.owner.nowNs() + Math.round(delayNs));
  }

  stop(): void {
    this.isDue = false;
    this.owner.scheduler.cancel(this);
  }

  run(): void {
    this.isDue = true;
    this.owner.offer(this);
  }

  takeTurn(): void {
    if (!this.isDue) return;
    this.isDue = false;
    this.callback();
  }
}
