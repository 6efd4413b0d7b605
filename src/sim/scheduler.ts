/** Something that happens at one instant. A task is in the queue at most once. */
export interface Task {
  /** What the scheduler knows it by, or NOT_SCHEDULED. Only the scheduler writes it. */
  ticket: number;
  run(): void;
}

export const NOT_SCHEDULED = -1;
const FIRST_CAPACITY = 64;

export function task(run: () => void): Task {
  return { ticket: NOT_SCHEDULED, run };
}

/**
 * The virtual clock and its event queue: a binary heap ordered by time, then by insertion.
 * The heap holds only numbers, so sifting touches no task and gives the garbage collector no work.
 */
export class Scheduler {
  nowNs: number;
  /** Real work, such as a download, during which virtual time must stand still. */
  heldBy: Promise<void> | undefined;
  private size = 0;
  /** By ticket. */
  private readonly tasks: (Task | undefined)[] = [];
  /** By ticket: where it stands in the heap. */
  private places = new Int32Array(0);
  /** The heap itself. Past its end lie the tickets that are free. */
  private tickets = new Int32Array(0);
  /** Two numbers per place in the heap: when its task is due, and its insertion order. */
  private ranks = new Float64Array(0);
  private nextOrder = 0;
  private isInterrupted = false;

  constructor(startNs = 0) {
    this.nowNs = startNs;
  }

  get nextDueNs(): number {
    return this.size > 0 ? this.ranks[0] : Infinity;
  }

  /** Queues the task, or moves it if it is queued already. */
  schedule(item: Task, dueNs: number): void {
    if (item.ticket !== NOT_SCHEDULED) this.cancel(item);
    if (this.size === this.tickets.length) this.grow();
    const ticket = (item.ticket = this.tickets[this.size]);
    this.tasks[ticket] = item;
    this.siftUp(this.size++, ticket, dueNs > this.nowNs ? dueNs : this.nowNs, this.nextOrder++);
  }

  cancel(item: Task): void {
    const ticket = item.ticket;
    if (ticket === NOT_SCHEDULED) return;
    item.ticket = NOT_SCHEDULED;
    this.tasks[ticket] = undefined;
    const { tickets, ranks } = this;
    const size = --this.size;
    const last = tickets[size];
    tickets[size] = ticket;
    if (last === ticket) return;
    let hole = this.places[ticket];
    // The last task nearly always belongs near the bottom, so sink the hole first and ask once.
    for (let child = hole * 2 + 1; child < size; child = hole * 2 + 1) {
      if (child + 1 < size && this.isAfter(child, ranks[child * 2 + 2], ranks[child * 2 + 3])) child++;
      this.place(hole, tickets[child], ranks[child * 2], ranks[child * 2 + 1]);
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
    for (let count = 0; this.size > 0 && this.ranks[0] <= untilNs; count++) {
      if (count >= taskLimit) return false;
      const next = this.tasks[this.tickets[0]] as Task;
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

  private grow(): void {
    const { size, places, tickets, ranks } = this;
    const capacity = Math.max(FIRST_CAPACITY, size * 2);
    (this.places = new Int32Array(capacity)).set(places);
    (this.tickets = new Int32Array(capacity).map((_, index) => index)).set(tickets);
    (this.ranks = new Float64Array(capacity * 2)).set(ranks);
  }

  private isAfter(index: number, dueNs: number, order: number): boolean {
    const otherNs = this.ranks[index * 2];
    return otherNs > dueNs || (otherNs === dueNs && this.ranks[index * 2 + 1] > order);
  }

  private siftUp(hole: number, ticket: number, dueNs: number, order: number): void {
    while (hole > 0) {
      const parent = (hole - 1) >> 1;
      if (!this.isAfter(parent, dueNs, order)) break;
      this.place(hole, this.tickets[parent], this.ranks[parent * 2], this.ranks[parent * 2 + 1]);
      hole = parent;
    }
    this.place(hole, ticket, dueNs, order);
  }

  private place(index: number, ticket: number, dueNs: number, order: number): void {
    this.tickets[index] = ticket;
    this.ranks[index * 2] = dueNs;
    this.ranks[index * 2 + 1] = order;
    this.places[ticket] = index;
  }
}
