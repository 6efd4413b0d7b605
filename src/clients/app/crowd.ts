import type { Host, Timer } from '../../sim/host.ts';
import { Queue } from '../../sim/queue.ts';
import { ReplyError } from '../../redis/protocol/reply.ts';
import { Signal } from '../../sim/signal.ts';
import { ABSENT } from '../database/catalogue.ts';
import { BacklogShare } from '../library/backlog.ts';
import { type Outcome, Request } from '../library/request.ts';
import { type Answer, isEntry } from './answer.ts';
import type { Ask } from './app.ts';
import { Stream, type StreamSettings } from './stream.ts';
import type { Tally } from './tally.ts';

export interface CrowdSettings {
  items: number;
  timeoutNs: number;
  /** Further tries after a timeout. */
  retries: number;
}

/** An app server, as the load balancer sees it. */
export interface Door {
  readonly isUp: boolean;
  accept(ask: Ask, onAnswer: (answer: Answer) => void): void;
}

const NO_ARGS: never[] = [];
const TIMED_OUT = new ReplyError('Timed out');
const NO_SERVER = new ReplyError('No app server is up');
const WRONGLY_ABSENT = new ReplyError('An item that exists was not found');

class Visit<D> extends Request {
  door: D | undefined;
  /** Anything older is stale: its update had been confirmed before this visit began. */
  leastVersion = 0;
}

/** The application's users and their load balancer. They come whatever happens, and try again when it is slow. */
export class Crowd<D extends Door> {
  readonly arrived = new Signal<Ask>();
  private readonly streams = new Map<string, Stream>();
  private readonly confirmedVersions = new Map<number, number>();
  /** In order of deadline. */
  private readonly waiting = new Queue<{ visit: Visit<D>; ask: Ask }>();
  private readonly sweeper: Timer;
  private readonly backlog: BacklogShare;
  private turn = 0;

  constructor(
    private readonly host: Host,
    private readonly settings: CrowdSettings,
    private readonly doors: readonly D[],
    private readonly tally: Tally,
    private readonly onDone: (door: D, request: Request) => void,
  ) {
    this.backlog = new BacklogShare(host);
    this.sweeper = host.timer(() => this.sweep());
  }

  get rate(): number {
    return [...this.streams.values()].reduce((sum, stream) => sum + stream.rate, 0);
  }

  /** Starts that stream of callers, or changes what is given. */
  setStream(name: string, settings: StreamSettings): void {
    const stream =
      this.streams.get(name) ?? new Stream(this.host, name, this.settings.items, (ask) => this.arrive(ask));
    this.streams.set(name, stream);
    stream.change(settings);
  }

  private arrive(ask: Ask): void {
    this.arrived.emit(ask);
    const visit = new Visit<D>(NO_ARGS, '', ask.isUpdate, this.host.nowNs(), this.report);
    visit.leastVersion = this.confirmedVersions.get(ask.id) ?? ABSENT;
    while (this.waiting.peek()?.visit.outcome) this.dropOldest();
    this.attempt(visit, ask);
  }

  private attempt(visit: Visit<D>, ask: Ask): void {
    const { doors, settings } = this;
    for (let left = doors.length; left > 0; left--) {
      visit.door = doors[this.turn++ % doors.length];
      if (visit.door.isUp) break;
    }
    if (!visit.door?.isUp) return this.fail(visit, NO_SERVER);
    const attempt = ++visit.attempts;
    visit.deadlineNs = this.host.nowNs() + settings.timeoutNs;
    this.waiting.push({ visit, ask });
    this.backlog.addRequests(1);
    if (!this.sweeper.isRunning) this.sweeper.start(settings.timeoutNs);
    this.tally.counts.attempts++;
    visit.door.accept(
      ask,
      (answer) => visit.attempts === attempt && !visit.outcome && this.receive(visit, ask, answer),
    );
  }

  private receive(visit: Visit<D>, { id, isUpdate }: Ask, answer: Answer): void {
    const { counts } = this.tally;
    if (answer instanceof ReplyError) return this.fail(visit, answer);
    if (!isEntry(answer)) counts[answer === 'fallback' ? 'fallbacks' : 'blocked']++;
    else if (answer.version === ABSENT && id >= 1 && id <= this.settings.items)
      return this.fail(visit, WRONGLY_ABSENT);
    else if (isUpdate)
      this.confirmedVersions.set(id, Math.max(answer.version, this.confirmedVersions.get(id) ?? ABSENT));
    else if (answer.version < visit.leastVersion || answer.isExpired) counts.stale++;
    this.end(visit, 'ok');
  }

  private sweep(): void {
    const nowNs = this.host.nowNs();
    for (let next = this.waiting.peek(); next; next = this.waiting.peek()) {
      const { visit, ask } = next;
      if (!visit.outcome && visit.deadlineNs > nowNs) return this.sweeper.start(visit.deadlineNs - nowNs);
      this.dropOldest();
      if (visit.outcome) continue;
      if (visit.attempts > this.settings.retries || ask.isUpdate) this.fail(visit, TIMED_OUT);
      else this.attempt(visit, ask);
    }
  }

  private dropOldest(): void {
    this.waiting.shift();
    this.backlog.addRequests(-1);
  }

  private fail(visit: Visit<D>, error: ReplyError): void {
    this.tally.counts.errors++;
    visit.reply = error;
    this.end(visit, visit.isWrite && error === TIMED_OUT ? 'unknown' : 'failed');
  }

  private end(visit: Visit<D>, outcome: Outcome): void {
    visit.outcome = outcome;
    this.tally.counts.visits++;
    this.tally.addLatency(this.host.nowNs() - visit.startedNs);
    visit.onDone(visit);
  }

  private readonly report = (request: Request): void => this.onDone((request as Visit<D>).door as D, request);
}
