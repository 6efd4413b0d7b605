// An account of the shop that is kept from outside: who came, what each was told, what each look at the
// cache found, and what crossed the wire to the database. It reads none of the lab's counters.

import { nsToMs } from '../../../src/sim/time.ts';
import { ReplyError } from '../../../src/redis/protocol/reply.ts';
import { type Answer, NOT_FOUND } from '../../../src/clients/app/answer.ts';
import type { App, ItemRequest } from '../../../src/clients/app/app.ts';
import type { Program } from '../../../src/clients/program.ts';
import type { AppTier } from '../../../src/lab/app/tier.ts';
import type { Run } from '../../../src/lab/run.ts';
import { BLOOM_DEFAULTS } from '../../../src/shared/cache.ts';
import { Wire, type WireCommand } from './wire.ts';

interface Caller {
  request: ItemRequest;
  arrivedMs: number;
  tries: number;
  deadlineMs: number;
  /** The newest version of its item that anyone had been told of when it came. */
  newestVersion: number;
  mayBeShed: boolean;
  hasFailed?: boolean;
}

/** One caller's read. A time that has not come is Infinity. */
export interface Read {
  id: number;
  stream: string;
  arrivedMs: number;
  hitMs: number;
  missedMs: number;
  /** When it first asked the database. */
  askedMs: number;
  endMs: number;
  /** The figures that its end counts towards. */
  endings: string[];
}

/** One try at a read, on one app server. */
interface Reading {
  read: Read;
  hasLooked: boolean;
  hasHit: boolean;
}

const OUT_OF_MEMORY_STATUS = 137;

export class CacheWitness {
  /** When each thing happened, by the name of the figure that counts it. */
  readonly times = new Map<string, number[]>();
  readonly latencies: { atMs: number; ms: number }[] = [];
  /** Callers who reached no app server, though nobody was being shed and nobody failed them. */
  vanishedCount = 0;
  /** The queries that have reached the database and have had no reply. */
  readonly unansweredQueries = new Set<WireCommand>();
  /** The length of the database's queue just after each query joined it. */
  readonly queueLengths: { atMs: number; length: number }[] = [];
  wasDatabaseFrozen = false;
  /** Commands that may have changed what Redis holds. */
  writeCount = 0;
  readonly reads = new Map<ItemRequest, Read>();
  /** Each query for one item that the application made, whether or not it reached the database. */
  readonly lookUps: { id: number; atMs: number; endMs: number }[] = [];
  private readonly tier: AppTier;
  private readonly visiting = new Map<ItemRequest, Caller>();
  private readonly versions = new Map<number, number>();
  private current: Reading | undefined;

  constructor(private readonly run: Run) {
    this.tier = run.world.app as AppTier;
    this.watchCallers();
    this.watchDatabase();
    const deploy = this.tier.deploy.bind(this.tier);
    this.tier.deploy = (host, timeouts, onCall) => {
      const app = deploy(host, timeouts, (call) => {
        const [name] = call.args;
        if (name !== 'SELECT' && name !== 'UPDATE') this.note('commands', `command ${name}`);
        if (!/^(GET|GETBIT|EXISTS|SELECT|UPDATE)$/.test(name)) this.writeCount++;
        if (name === 'SET' && call.args[2].startsWith('0:') && call.outcome === 'ok')
          this.note('nullsStored');
        onCall(call);
      });
      this.watchReads(app);
      this.watchQueries(app);
      return app;
    };
  }

  /** After `fromMs`, and up to `toMs`. */
  count(name: string, fromMs: number, toMs: number): number {
    return (this.times.get(name) ?? []).filter((ms) => ms > fromMs && ms <= toMs).length;
  }

  /** Books the callers who were never told anything: they were turned away, or gave up. */
  settle(): void {
    for (const caller of this.visiting.values()) {
      if (caller.tries > 0 && caller.deadlineMs <= this.nowMs) this.end(caller, caller.deadlineMs, 'errors');
      else if (caller.tries > 0) continue;
      else if (caller.hasFailed) this.end(caller, caller.arrivedMs, 'errors');
      else if (caller.mayBeShed) this.end(caller, caller.arrivedMs, 'refused', 'shed');
      else if (this.visiting.delete(caller.request)) this.vanishedCount++;
    }
  }

  private get nowMs(): number {
    return nsToMs(this.run.nowNs);
  }

  private note(...names: string[]): void {
    this.noteAt(this.nowMs, names);
  }

  private noteAt(atMs: number, names: string[]): void {
    for (const name of names) if (!this.times.get(name)?.push(atMs)) this.times.set(name, [atMs]);
  }

  private end({ request, arrivedMs }: Caller, atMs: number, ...names: string[]): void {
    this.visiting.delete(request);
    this.noteAt(atMs, ['visits', ...names]);
    Object.assign(this.reads.get(request) ?? {}, { endMs: atMs, endings: names });
    if (!names.includes('refused')) this.latencies.push({ atMs, ms: atMs - arrivedMs });
  }

  private watchCallers(): void {
    const { tier, run, visiting } = this;
    const shedShares = new Map<string, number>();
    let latest: Caller;
    run.acting.on(
      (step) => 'traffic' in step && step.shed !== undefined && shedShares.set(step.traffic, step.shed),
    );
    tier.loadBalancer.arrived.on((request) => {
      const [newestVersion, mayBeShed] = [
        this.versions.get(request.id) ?? 0,
        Boolean(shedShares.get(request.stream)),
      ];
      latest = { request, arrivedMs: this.nowMs, tries: 0, deadlineMs: Infinity, newestVersion, mayBeShed };
      visiting.set(request, latest);
      this.note('callers');
      const never = { hitMs: Infinity, missedMs: Infinity, askedMs: Infinity, endMs: Infinity };
      if (!request.isUpdate)
        this.reads.set(request, {
          id: request.id,
          stream: request.stream,
          arrivedMs: this.nowMs,
          ...never,
          endings: [],
        });
    });
    run.world.requestDone.on((_, { attempts, outcome }) => {
      if (attempts === 0 && outcome === 'failed') latest.hasFailed = true;
    });
    for (const server of tier.servers) {
      const accept = server.accept.bind(server);
      server.accept = (request, onAnswer) => {
        const caller = visiting.get(request) as Caller;
        const tries = ++caller.tries;
        caller.deadlineMs = this.nowMs + tier.options.timeout;
        this.note('attempts');
        accept(request, (answer) => {
          const isAwaited =
            visiting.has(request) && caller.tries === tries && this.nowMs < caller.deadlineMs - 1e-7;
          if (isAwaited) this.end(caller, this.nowMs, ...this.endingOf(caller, answer));
          onAnswer(answer);
        });
      };
    }
  }

  private endingOf({ request: { id, isUpdate }, newestVersion }: Caller, answer: Answer): string[] {
    if (answer === 'blocked') return ['refused', 'blocked'];
    if (answer === 'fallback') return ['served', 'fallbacks'];
    if (answer instanceof ReplyError || (answer.version === 0 && this.exists(id))) return ['errors'];
    if (isUpdate) this.versions.set(id, Math.max(answer.version, this.versions.get(id) ?? 0));
    return !isUpdate && (answer.isExpired || answer.version < newestVersion)
      ? ['served', 'stale']
      : ['served'];
  }

  private exists(id: number): boolean {
    return id >= 1 && id <= this.tier.options.items;
  }

  /** Follows each read through the application, one round trip at a time. */
  private watchReads({ steps }: App): void {
    const { blockList, validate, allowList, bloom } = this.tier.options.remedies ?? {};
    const bitCount = (allowList ? 1 : 0) + (bloom ? (bloom.hashes ?? BLOOM_DEFAULTS.hashes) : 0);
    const { read, get, onMiss } = steps;
    steps.read = (request) => {
      const { id } = request;
      const reading = { read: this.reads.get(request) as Read, hasLooked: false, hasHit: false };
      return this.traced(read(request), reading, (trips, answer) => {
        if (trips !== (blockList ? 1 : 0) || answer === 'blocked') return;
        if (validate && id < 1) return this.note('filtered', 'rightlyFiltered');
        if (validate && bitCount === 0 && !this.exists(id)) this.note('falsePositives');
        if (!reading.hasLooked) this.note('localHits');
      });
    };
    steps.get = (key) => {
      const reading = this.current;
      const isFirstLook = reading?.hasLooked === false;
      if (reading) reading.hasLooked = true;
      return this.traced(get(key), reading, (_, reply) => {
        if (!isFirstLook || reply === undefined) return;
        reading.hasHit = typeof reply === 'string';
        this.note(reading.hasHit ? 'hits' : 'misses');
        const field = reading.hasHit ? 'hitMs' : 'missedMs';
        reading.read[field] = Math.min(reading.read[field], this.nowMs);
      });
    };
    steps.onMiss = (id) =>
      this.traced(onMiss(id), this.current, (trips, answer) => {
        if (answer === NOT_FOUND)
          this.note('filtered', this.exists(id) ? 'falseNegatives' : 'rightlyFiltered');
        else if (bitCount > 0 && trips === bitCount && !this.exists(id)) this.note('falsePositives');
      });
  }

  private watchQueries(app: App): void {
    const sql = app.sql.bind(app);
    app.sql = (verb, ...ids) => {
      if (verb !== 'SELECT' || ids.length > 1) return sql(verb, ...ids);
      const lookUp = { id: ids[0], atMs: this.nowMs, endMs: this.nowMs + this.tier.options.timeout };
      this.lookUps.push(lookUp);
      // What a hit sets off runs in the background.
      const { read, hasHit } = this.current ?? {};
      if (read && !hasHit) read.askedMs = Math.min(read.askedMs, this.nowMs);
      return this.traced(
        sql(verb, ...ids),
        this.current,
        (trips) => trips > 0 && (lookUp.endMs = Math.min(lookUp.endMs, this.nowMs)),
      );
    };
  }

  /** The same program. After each stretch of it, `onStep` hears how often it has waited, and its result if it has ended. */
  private *traced<T>(
    program: Program<T>,
    reading: Reading | undefined,
    onStep: (trips: number, result: T | undefined) => void,
  ): Program<T> {
    for (let trips = 0, input: unknown; ; trips++) {
      const outer = this.current;
      this.current = reading;
      const step = program.next(input as never);
      this.current = outer;
      onStep(trips, step.done ? step.value : undefined);
      if (step.done) return step.value;
      input = yield step.value;
    }
  }

  private watchDatabase(): void {
    const { run, tier, unansweredQueries } = this;
    const { database } = tier;
    const wire = new Wire(run, (name) => name === database.name);
    const namesOf = ({ args: [verb, id] }: WireCommand): string[] =>
      verb === 'SELECT' && id === '1' ? ['queries', 'hotQueries'] : ['queries'];
    let unread: WireCommand[] = [];
    wire.delivered.on((query) => {
      unansweredQueries.add(query);
      if (query.server.process.isPaused) return void unread.push(query);
      this.note(...namesOf(query));
      const { runningCount = 0, waitingCount = 0 } = database.running ?? {};
      if (runningCount === database.options.connections)
        this.queueLengths.push({
          atMs: this.nowMs,
          length: Math.min(database.options.queue, waitingCount + 1),
        });
    });
    wire.answered.on((query) => unansweredQueries.delete(query));
    let readOnWaking: { atMs: number; names: string[] } | undefined;
    run.acted.on((step) => {
      this.wasDatabaseFrozen ||= Boolean(database.process?.isPaused);
      if (!('resume' in step) || step.resume !== database.name) return;
      readOnWaking = { atMs: this.nowMs, names: unread.flatMap(namesOf) };
      this.note(...readOnWaking.names);
      unread = [];
    });
    run.world.simulation.exited.on(({ name }, status) => {
      if (name !== database.name) return;
      unread = [];
      unansweredQueries.clear();
      if (status === OUT_OF_MEMORY_STATUS) this.note('collapses');
      // It died while it read what had piled up, and the wire cannot say how far it had got.
      if (readOnWaking?.atMs === this.nowMs) this.note(...readOnWaking.names.map((each) => `unsure ${each}`));
    });
  }
}
