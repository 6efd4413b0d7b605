import { broken } from './assert.ts';

/** Something that happens at one instant. A task is in the queue at most once. */
export interface Task {
  /** What the scheduler knows it by, or NOT_SCHEDULED. Only the scheduler writes it. */
  ticket: number;
  run(): void;
}

export const NOT_SCHEDULED = -1;
const FIRST_CAPACITY = 64;

/**
 * Only segments, timers and processes, of which there are very many, are tasks themselves. Everything else holds one
 * of these, because V8 looks a property up slowly where it has met more than four kinds of object.
 */
export function task(run: () => void): Task {
  return { ticket: NOT_SCHEDULED, run };
}

/**
 * The virtual clock and its event queue: a four-way heap ordered by time, then by insertion.
 * The heap holds only numbers, so sifting touches no task and gives the garbage collector no work.
 */
export class Scheduler {
  nowNs = 0;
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
  /**
   * The top of the heap still holds the task that ran last. Most tasks schedule another, and putting
   * that in its place costs one sift instead of two.
   */
  private isFirstSpent = false;

  constructor(startNs = 0) {
    this.nowNs = startNs;
  }

  get nextDueNs(): number {
    this.dropSpent();
    return this.size > 0 ? this.ranks[0] : Infinity;
  }

  /** Queues the task, or moves it if it is queued already. */
  schedule(item: Task, dueNs: number): void {
    if (Number.isNaN(dueNs)) broken('a task is due at some time');
    if (item.ticket !== NOT_SCHEDULED) this.cancel(item);
    const replacesSpent = this.isFirstSpent;
    if (!replacesSpent && this.size === this.tickets.length) this.grow();
    const ticket = (item.ticket = this.tickets[replacesSpent ? 0 : this.size]);
    this.tasks[ticket] = item;
    this.isFirstSpent = false;
    this.settle(replacesSpent ? 0 : this.size++, ticket, Math.max(dueNs, this.nowNs), this.nextOrder++);
  }

  cancel(item: Task): void {
    const ticket = item.ticket;
    if (ticket === NOT_SCHEDULED) return;
    if (this.tasks[ticket] !== item) broken('only this scheduler gives out a task’s ticket');
    item.ticket = NOT_SCHEDULED;
    this.remove(ticket);
  }

  /**
   * Runs every task due up to and at `untilNs`, and leaves the clock there. Returns false when it
   * stopped short, because of `interrupt`, `holdFor` or `taskLimit`; calling again carries on.
   */
  runUntil(untilNs: number, taskLimit = Infinity): boolean {
    if (this.heldBy) return false;
    this.isInterrupted = false;
    for (let count = 0; this.nextDueNs <= untilNs && this.size > 0; count++) {
      if (count >= taskLimit) return false;
      const next = this.tasks[this.tickets[0]];
      if (next === undefined) broken('every ticket in the heap has its task');
      this.nowNs = this.ranks[0];
      next.ticket = NOT_SCHEDULED;
      this.isFirstSpent = true;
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
    const hold: Promise<void> = (this.heldBy ? Promise.all([this.heldBy, work]) : work).then(() => {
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

  private dropSpent(): void {
    if (!this.isFirstSpent) return;
    this.isFirstSpent = false;
    this.remove(this.tickets[0]);
  }

  private remove(ticket: number): void {
    const { tickets, ranks } = this;
    const size = --this.size;
    const last = tickets[size];
    tickets[size] = ticket;
    this.tasks[ticket] = undefined;
    if (last !== ticket) this.settle(this.places[ticket], last, ranks[size * 2], ranks[size * 2 + 1]);
  }

  /** Moves a hole up or down to where that rank belongs, and fills it. */
  private settle(hole: number, ticket: number, dueNs: number, order: number): void {
    const { tickets, ranks, size } = this;
    while (hole > 0 && this.isAfter((hole - 1) >> 2, dueNs, order)) {
      const parent = (hole - 1) >> 2;
      this.place(hole, tickets[parent], ranks[parent * 2], ranks[parent * 2 + 1]);
      hole = parent;
    }
    for (let first = hole * 4 + 1; first < size; first = hole * 4 + 1) {
      const least = this.earliestOf(first, size);
      if (this.isAfter(least, dueNs, order)) break;
      this.place(hole, tickets[least], ranks[least * 2], ranks[least * 2 + 1]);
      hole = least;
    }
    this.place(hole, ticket, dueNs, order);
  }

  /** The earliest of the four children from `first` on. Arithmetic picks it, as a processor cannot predict such branches. */
  private earliestOf(first: number, size: number): number {
    if (first + 3 >= size) {
      let least = first;
      for (let child = first + 1; child < size; child++) least = this.earlierOf(least, child);
      return least;
    }
    return this.earlierOf(this.earlierOf(first, first + 1), this.earlierOf(first + 2, first + 3));
  }

  private earlierOf(a: number, b: number): number {
    const { ranks } = this;
    if (ranks[a * 2] === ranks[b * 2]) return ranks[a * 2 + 1] < ranks[b * 2 + 1] ? a : b;
    return a + ((b - a) & -Number(ranks[a * 2] > ranks[b * 2]));
  }

  private isAfter(index: number, dueNs: number, order: number): boolean {
    const otherNs = this.ranks[index * 2];
    return otherNs > dueNs || (otherNs === dueNs && this.ranks[index * 2 + 1] > order);
  }

  private place(index: number, ticket: number, dueNs: number, order: number): void {
    this.tickets[index] = ticket;
    this.ranks[index * 2] = dueNs;
    this.ranks[index * 2 + 1] = order;
    this.places[ticket] = index;
  }
}
