/** Something that happens at one instant. A task is in the queue at most once. */
export interface Task {
  /** Its place in the scheduler's heap, or NOT_SCHEDULED. Only the scheduler writes it. */
  heapIndex: number;
  run(): void;
}

export const NOT_SCHEDULED = -1;

export function task(run: () => void): Task {
  return { heapIndex: NOT_SCHEDULED, run };
}

/**
 * The virtual clock and its event queue: a binary heap ordered by time, then by insertion.
 * Times and orders sit in a typed array, so sifting never leaves one block of memory.
 */
export class Scheduler {
  nowNs: number;
  /** Real work, such as a download, during which virtual time must stand still. */
  heldBy: Promise<void> | undefined;
  private readonly tasks: Task[] = [];
  /** Two numbers per task: when it is due, and its insertion order. */
  private ranks = new Float64Array(512);
  private nextOrder = 0;
  private isInterrupted = false;

  constructor(startNs = 0) {
    this.nowNs = startNs;
  }

  get nextDueNs(): number {
    return this.tasks.length > 0 ? this.ranks[0] : Infinity;
  }

  /** Queues the task, or moves it if it is queued already. */
  schedule(item: Task, dueNs: number): void {
    if (item.heapIndex !== NOT_SCHEDULED) this.cancel(item);
    const hole = this.tasks.push(item) - 1;
    if (hole * 2 === this.ranks.length) {
      const ranks = new Float64Array(this.ranks.length * 2);
      ranks.set(this.ranks);
      this.ranks = ranks;
    }
    this.siftUp(hole, item, dueNs > this.nowNs ? dueNs : this.nowNs, this.nextOrder++);
  }

  cancel(item: Task): void {
    let hole = item.heapIndex;
    if (hole === NOT_SCHEDULED) return;
    item.heapIndex = NOT_SCHEDULED;
    const { tasks, ranks } = this;
    const last = tasks.pop() as Task;
    const size = tasks.length;
    if (hole === size) return;
    // The last task nearly always belongs near the bottom, so sink the hole first and ask once.
    for (let child = hole * 2 + 1; child < size; child = hole * 2 + 1) {
      if (child + 1 < size && this.isAfter(child, ranks[child * 2 + 2], ranks[child * 2 + 3])) child++;
      this.place(hole, tasks[child], ranks[child * 2], ranks[child * 2 + 1]);
      hole = child;
    }
    this.siftUp(hole, last, ranks[size * 2], ranks[size * 2 + 1]);
  }

  /**
   * Runs every task due up to and at `untilNs`, and leaves the clock there. Returns false when it
   * stopped short, because of `interrupt`, `holdFor` or `taskLimit`; calling again carries on.
   */
  runUntil(untilNs: number, taskLimit = Infinity): boolean {
    if (this.heldBy) return false;
    this.isInterrupted = false;
    for (let count = 0; this.tasks.length > 0 && this.ranks[0] <= untilNs; count++) {
      if (count >= taskLimit) return false;
      const next = this.tasks[0];
      this.nowNs = this.ranks[0];
      this.cancel(next);
      next.run();
      if (this.isInterrupted) return false;
    }
    if (untilNs > this.nowNs) this.nowNs = untilNs;
    return true;
  }

  /** Makes `runUntil` return once the running task ends. */
  interrupt(): void {
    this.isInterrupted = true;
  }

  holdFor(work: Promise<unknown>): void {
    const hold: Promise<void> = Promise.all([this.heldBy, work]).then(() => {
      if (this.heldBy === hold) this.heldBy = undefined;
    });
    this.heldBy = hold;
    this.interrupt();
  }

  /** Every queued task, in no particular order. */
  pending(): readonly Task[] {
    return this.tasks;
  }

  private isAfter(index: number, dueNs: number, order: number): boolean {
    const otherNs = this.ranks[index * 2];
    return otherNs > dueNs || (otherNs === dueNs && this.ranks[index * 2 + 1] > order);
  }

  private siftUp(hole: number, item: Task, dueNs: number, order: number): void {
    while (hole > 0) {
      const parent = (hole - 1) >> 1;
      if (!this.isAfter(parent, dueNs, order)) break;
      this.place(hole, this.tasks[parent], this.ranks[parent * 2], this.ranks[parent * 2 + 1]);
      hole = parent;
    }
    this.place(hole, item, dueNs, order);
  }

  private place(index: number, item: Task, dueNs: number, order: number): void {
    this.tasks[index] = item;
    this.ranks[index * 2] = dueNs;
    this.ranks[index * 2 + 1] = order;
    item.heapIndex = index;
  }
}
