import type { Fault, TimedFault } from '../../shared/faults.ts';
import type { SearchOptions } from '../../shared/search.ts';
import { Random } from '../../sim/random.ts';
import { task } from '../../sim/scheduler.ts';
import { msToNs, nsToMs } from '../../sim/time.ts';
import type { Account } from '../account/account.ts';
import { actionsOf, drawFault } from '../chaos/faults.ts';
import { patienceOf } from '../deployment/drill/patience.ts';
import type { EventKind } from '../history/event-kinds.ts';
import { happeningOf } from '../history/happenings.ts';
import type { Run } from '../run.ts';
import type { Scenario } from '../scenario/schema.ts';
import { aimedFault, canHappen, halfDoneWrites, namesOf, TAKEDOWNS, targetsIn } from './aims.ts';
import { stepsOf } from './schedule.ts';

/** The stretch of a run in which faults may strike, and by whose end they are mended. */
export interface StrikeWindow {
  fromMs: number;
  toMs: number;
}

/** The steps of a failover or a sync, at each of which a second fault does the most harm. */
const MOMENTS: readonly (readonly EventKind[])[] = [
  ['sdown', 'fail'],
  ['tryFailover', 'countdown', 'canvass'],
  ['voted', 'granted', 'elected', 'selected'],
  ['promoted', 'won'],
  ['switched', 'demoted', 'yielded'],
  ['fullSync', 'fullSyncDone', 'partialSync'],
];
/** So that there are writes to lose. */
const LEAD_MS = 1000;
const EARLY_MS = 4000;
const SHORTEST_MS = 50;
/** How long a master's writes are left half done before it is taken down. */
const EXPOSED_MS = 1500;

/**
 * Draws one try's faults while its run goes on, so that each can be aimed by what the last one caused. The first comes
 * early. Each later one waits for a step of the protocol, such as an election, and strikes whoever took that step.
 */
export class Striker {
  readonly faults: TimedFault[] = [];
  /** No more will be drawn. */
  isDone = false;
  private readonly random: Random;
  private readonly wantedCount: number;
  private awaited: readonly EventKind[] = [];
  /** The master whose writes the last fault left half done. */
  private exposed: string | undefined;
  private readonly alarm = task(() => this.strike(undefined));

  /** Before the run has advanced at all. */
  constructor(
    private readonly run: Run,
    private readonly account: Account,
    index: number,
    private readonly options: SearchOptions,
    private readonly window: StrikeWindow,
  ) {
    const random = (this.random = new Random(`search/${index}`));
    this.wantedCount = 1 + ((index - 1) % options.faults);
    const { world, scenario } = run;
    world.reported.on(({ name }, event) => {
      const happening = this.awaited.length > 0 && happeningOf(event, world.nodes.get(name), account.names);
      if (happening && this.awaited.includes(happening.kind))
        this.strike(random.pick([name, happening.subject ?? name]));
    });
    this.strikeAt(this.drawFirstMs(scenario));
  }

  /** Often just after one of the scenario's own steps. Otherwise early, or now and then anywhere in the window's first half. */
  private drawFirstMs({ steps = [] }: Scenario): number {
    const { random } = this;
    const { fromMs, toMs } = this.window;
    const ownSteps = steps.filter(({ at }) => at > fromMs && at < toMs);
    const luck = random.fraction();
    if (luck < 0.4 && ownSteps.length > 0) return random.pick(ownSteps).at + random.below(EARLY_MS);
    const spanMs = toMs - fromMs;
    const earliestMs = fromMs + Math.min(LEAD_MS, spanMs / 10);
    return earliestMs + random.below(luck > 0.85 ? spanMs / 2 : Math.min(EARLY_MS, spanMs / 4));
  }

  private strikeAt(ms: number): void {
    this.run.scheduler.schedule(this.alarm, msToNs(Math.round(ms)));
  }

  private strike(culprit: string | undefined): void {
    const { run, random, faults } = this;
    this.awaited = [];
    run.scheduler.cancel(this.alarm);
    const atMs = Math.floor(nsToMs(run.nowNs)) + 1;
    const roomMs = Math.floor(this.window.toMs - atMs);
    const fault = roomMs >= SHORTEST_MS ? this.draw(culprit) : undefined;
    this.isDone = !fault || faults.length + 1 >= this.wantedCount;
    if (!fault) return;
    const wantedMs = this.exposed === undefined ? this.drawDuration() : 2 * EXPOSED_MS;
    const forMs = actionsOf(fault)[1] ? Math.min(roomMs, wantedMs) : 0;
    const timed = { ...fault, atMs, forMs };
    faults.push(timed);
    run.plan(stepsOf(timed));
    run.scheduler.interrupt();
    if (this.isDone) return;
    if (this.exposed !== undefined) return this.strikeAt(atMs + EXPOSED_MS / 2 + random.below(EXPOSED_MS));
    // If the awaited step never comes, the next fault falls about when this one is mended.
    const luck = random.fraction();
    if (luck < 0.6) this.awaited = random.pick(MOMENTS);
    this.strikeAt(atMs + 1 + (luck < 0.8 ? forMs : 0) + random.below(luck < 0.6 ? EARLY_MS : LEAD_MS));
  }

  /** Short, or long enough for the deployment's own timers to act on it. */
  private drawDuration(): number {
    const { random, run } = this;
    const { noticeMs } = patienceOf(run.world);
    const [leastMs, mostMs] = random.pick([
      [SHORTEST_MS, 1000],
      [1000, 6000],
      [noticeMs / 2, noticeMs],
      [noticeMs, noticeMs + 10_000],
      [noticeMs, noticeMs + 10_000],
    ]);
    return Math.round(leastMs + random.fraction() * (mostMs - leastMs));
  }

  private draw(culprit: string | undefined): Fault | undefined {
    const { random, run, account, options, exposed } = this;
    const all = targetsIn(run.world);
    const possible = options.only.filter((kind) =>
      canHappen(kind, all, run.scenario.topology.mode === 'cluster'),
    );
    const takedowns = possible.filter((kind) => TAKEDOWNS.includes(kind));
    const masters = namesOf(account.shards.servingMasters);
    this.exposed = undefined;
    if (exposed !== undefined) return drawFault(random, random.pick(takedowns), exposed, all);
    const mayExpose =
      this.faults.length === 0 && this.wantedCount > 1 && possible.includes('cut') && takedowns.length > 0;
    if (mayExpose && masters.length > 0 && random.fraction() < 0.5) {
      const master = random.pick(masters);
      // Only a real client library sends unanswered writes again.
      const isUnanswered = random.fraction() < (run.inventory.userPrograms.size > 0 ? 0.8 : 0.2);
      const cut = halfDoneWrites(master, isUnanswered ? 'unanswered' : 'unreplicated', all);
      this.exposed = cut && master;
      if (cut) return cut;
    }
    // Cuts come in many shapes, so they get more tries.
    const kinds = possible.flatMap((kind) => (kind === 'cut' ? [kind, kind, kind] : kind));
    const favoured = culprit !== undefined && all.nodes.includes(culprit) ? [culprit] : masters;
    return kinds.length > 0 ? aimedFault(random, random.pick(kinds), favoured, all) : undefined;
  }
}
