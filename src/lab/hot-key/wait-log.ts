import type { Bytes } from '../../sim/bytes.ts';
import { Signal } from '../../sim/signal.ts';
import { nsToMs } from '../../sim/time.ts';
import { Backlog } from '../../clients/library/backlog.ts';
import type { Address, Request } from '../../clients/library/request.ts';
import { Waits } from '../../clients/library/waits.ts';
import type { Names } from '../account/names.ts';
import type { Run } from '../run.ts';

/** One request's wait for one server, as it stood at some moment. */
export interface Wait {
  server: string;
  /** How many waits for that server began before it. */
  number: number;
  key: Bytes;
  isWrite: boolean;
  beganMs: number;
  /** When it was given a connection. Infinity while it waits for one. */
  sentMs: number;
  isOver: boolean;
  /** It stands for several, because it began while the log was only sampling. */
  isSample: boolean;
}

interface Line {
  readonly server: string;
  begun: number;
  waiting: number;
}

/** A queue is a jam from the first length, until it is back at the second. */
export const JAM = { from: 25, until: 8 };
/** While sampling, one wait in this many is logged. */
const SAMPLE_STRIDE = 16;
const PAGE_SIZE = 1024;
/** Pages written while a key was hot are worth more memory than the others, which every lab fills. */
const PAGES_KEPT = { hot: 192, calm: 16 };

/** Consecutive waits, in columns, because there is one for every request of a run. */
class Page {
  readonly beganMs = new Float64Array(PAGE_SIZE);
  readonly sentMs = new Float64Array(PAGE_SIZE).fill(Infinity);
  readonly endedMs = new Float64Array(PAGE_SIZE).fill(Infinity);
  readonly numbers = new Uint32Array(PAGE_SIZE);
  readonly clientPids = new Uint32Array(PAGE_SIZE);
  readonly areWrites = new Uint8Array(PAGE_SIZE);
  readonly areSamples = new Uint8Array(PAGE_SIZE);
  readonly lines: Line[] = [];
  readonly keys: Bytes[] = [];
  openCount = 0;
  lastEndedMs = -Infinity;
  isHot = false;

  end(row: number, atMs: number): void {
    this.endedMs[row] = this.lastEndedMs = atMs;
    this.openCount--;
    this.lines[row].waiting--;
  }
}

/**
 * Every recent request that a client has waited for, from which the queues of any instant can be read.
 * A busy lab in which nothing queues would pay much for that and see nothing, so there it can log just a sample.
 */
export class WaitLog {
  /** Set while a key is hot. */
  isHot = false;
  /** How many waits have begun, logged or not. */
  begunCount = 0;
  /** With the key of each wait that is logged. */
  readonly logged = new Signal<Bytes>();
  private isSampling = false;
  private toSkip = 0;
  private loggedCount = 0;
  private readonly waits: Waits;
  private readonly backlog: Backlog;
  private readonly lines = new Map<string, Line>();
  private readonly lineByAddress = new WeakMap<Address, Line>();
  private readonly pages = new Map<number, Page>();
  private readonly forgotten: { fromMs: number; toMs: number; lastPage: number }[] = [];

  constructor(
    private readonly run: Run,
    private readonly names: Names,
  ) {
    const { simulation } = run.world;
    this.waits = simulation.shared(Waits);
    this.backlog = simulation.shared(Backlog);
    this.waits.began.on((request, host) => {
      this.begunCount++;
      request.ticket = -1;
      if (this.isSampling && this.backlog.requests >= JAM.from) this.logAll();
      if (!this.isSampling || this.toSkip-- === 0) this.begin(request, host.pid);
    });
    this.waits.sent.on((request) => this.noteSent(request));
    this.waits.ended.on(({ ticket }) => this.pageOf(ticket)?.end(ticket % PAGE_SIZE, this.nowMs));
    simulation.exited.on(({ pid }) => {
      for (const page of this.pages.values())
        for (let row = 0; page.openCount > 0 && row < page.keys.length; row++)
          if (page.clientPids[row] === pid && page.endedMs[row] === Infinity) page.end(row, this.nowMs);
    });
  }

  /** If hardly anything waits, it logs just a sample, until enough requests are open to make a jam. */
  logSample(): void {
    if (this.isSampling || this.backlog.requests > JAM.until) return;
    this.isSampling = true;
    this.toSkip = 0;
  }

  /** It logs every wait from now on, and first those still open that it has skipped. */
  logAll(): void {
    if (!this.isSampling) return;
    this.isSampling = false;
    for (const pool of this.waits.pools) {
      const { sent, unsent } = pool.openRequests();
      for (const request of [...sent.sort((a, b) => a.deadlineNs - b.deadlineNs), ...unsent]) {
        if (request.ticket >= 0) continue;
        this.begin(request, pool.host.pid);
        if (sent.includes(request)) this.noteSent(request);
      }
    }
  }

  /** How many wait for that server now. */
  waitingFor(server: string): number {
    return this.lines.get(server)?.waiting ?? 0;
  }

  /** Those that were not over at `atMs`, or began after `sinceMs`, oldest first. Undefined if some have been forgotten. */
  at(atMs: number, sinceMs: number): Wait[] | undefined {
    if (this.forgotten.some(({ fromMs, toMs }) => fromMs <= atMs && atMs < toMs)) return undefined;
    const waits: Wait[] = [];
    for (const page of this.pages.values()) {
      if (page.openCount === 0 && page.lastEndedMs <= sinceMs) continue;
      for (let row = 0; row < page.keys.length && page.beganMs[row] <= atMs; row++) {
        const isOver = page.endedMs[row] <= atMs;
        if (isOver && page.beganMs[row] <= sinceMs) continue;
        waits.push({
          server: page.lines[row].server,
          number: page.numbers[row],
          key: page.keys[row],
          isWrite: page.areWrites[row] === 1,
          beganMs: page.beganMs[row],
          sentMs: page.sentMs[row] <= atMs ? page.sentMs[row] : Infinity,
          isOver,
          isSample: page.areSamples[row] === 1,
        });
      }
    }
    return waits;
  }

  private get nowMs(): number {
    return nsToMs(this.run.nowNs);
  }

  private pageOf(ticket: number): Page | undefined {
    return ticket < 0 ? undefined : this.pages.get(Math.floor(ticket / PAGE_SIZE));
  }

  private noteSent({ ticket }: Request): void {
    const page = this.pageOf(ticket);
    if (page) page.sentMs[ticket % PAGE_SIZE] = this.nowMs;
  }

  private begin(request: Request, pid: number): void {
    const { address, key, isWrite } = request;
    const ticket = (request.ticket = this.loggedCount++);
    const page = this.pageOf(ticket) ?? this.turnPage(ticket / PAGE_SIZE);
    const line = this.lineTo(address as Address);
    const row = page.keys.push(key) - 1;
    page.lines.push(line);
    page.beganMs[row] = this.nowMs;
    page.numbers[row] = line.begun++;
    page.clientPids[row] = pid;
    page.areWrites[row] = Number(isWrite);
    page.areSamples[row] = Number(this.isSampling);
    page.isHot ||= this.isHot;
    page.openCount++;
    line.waiting++;
    this.toSkip = SAMPLE_STRIDE - 1;
    this.logged.emit(key);
  }

  private lineTo(address: Address): Line {
    let line = this.lineByAddress.get(address);
    if (line) return line;
    const server = this.names.ofAddress(address.host, address.port);
    line = this.lines.get(server) ?? { server, begun: 0, waiting: 0 };
    this.lines.set(server, line);
    this.lineByAddress.set(address, line);
    return line;
  }

  private turnPage(number: number): Page {
    for (const isHot of [true, false]) {
      const closed = [...this.pages].filter(([, page]) => page.openCount === 0 && page.isHot === isHot);
      for (const [old, page] of closed.slice(0, -PAGES_KEPT[isHot ? 'hot' : 'calm'])) this.forget(old, page);
    }
    const page = new Page();
    this.pages.set(number, page);
    return page;
  }

  private forget(number: number, { beganMs: [fromMs], lastEndedMs: toMs }: Page): void {
    const before = this.forgotten.findLast(({ lastPage }) => lastPage === number - 1);
    if (before) Object.assign(before, { toMs: Math.max(before.toMs, toMs), lastPage: number });
    else this.forgotten.push({ fromMs, toMs, lastPage: number });
    this.pages.delete(number);
  }
}
