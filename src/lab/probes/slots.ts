import { type Bytes, fromText, toText } from '../../sim/bytes.ts';
import { nsToMs } from '../../sim/time.ts';
import { crc16, hashTag, SLOT_COUNT, slotOf } from '../../sharding/slots.ts';
import { runningCluster, type SlotUsage } from '../../redis/cluster/inspect.ts';
import type { Migration } from '../account/migrations.ts';
import { Track } from '../history/track.ts';
import { HotKeyStory } from '../hot-key/story.ts';
import type { Run } from '../run.ts';
import type { CliJob } from '../world/cli-jobs.ts';
import type { World } from '../world/world.ts';
import { hotKeyProbe } from './hot-key.ts';
import type { ProbeContext, ProbeGroup } from './probe.ts';

interface Sample {
  atMs: number;
  spanMs: number;
  /** Only slots that had requests, and how many each. */
  slots: Uint16Array;
  counts: Uint32Array;
  /** The key last asked for in the busiest slot. */
  busiestKey: Bytes | undefined;
  costliest: SlotCost[];
}

/** What a master's own slot statistics say of one slot. */
export interface SlotCost extends SlotUsage {
  slot: number;
  owner: string;
  cpuMs: number;
}

/** A slot that one master is giving to another. */
export interface OpenSlot {
  slot: number;
  from: string;
  to: string;
  /** Both are running, and so is a redis-cli. Otherwise it stays half moved until someone finishes the job. */
  isMoving: boolean;
}

export interface SlotsAnswer {
  /** Stretches of slots whose rightful master is running. */
  served: { first: number; last: number; owner: string }[];
  openSlots: OpenSlot[];
  /** Requests a second, by slot. */
  rates: Float32Array;
  total: number;
  busiest: { slot: number; key: string; rate: number } | undefined;
  /** By the masters' own statistics, where those are on. */
  costliest: SlotCost[];
  /** How the key that was asked about finds its slot. */
  marked: { hashed: string; crc: number; slot: number };
}

const SAMPLE_MS = 500;
const WINDOW_SAMPLES = 4;
const SAMPLES_KEPT = 400;
const COSTLIEST_COUNT = 3;
/** An atomic migration stays in view for this long after it has ended. */
const LINGER_MS = 10_000;

class SlotRecorder {
  readonly samples = new Track<Sample>(SAMPLES_KEPT);
  /** How many runs of `redis-cli --cluster` are at work. */
  readonly cliJobs = new Track<{ atMs: number; count: number }>(SAMPLES_KEPT);
  private readonly counts = new Uint32Array(SLOT_COUNT);
  private touched: number[] = [];
  private busiest = { count: 0, key: undefined as Bytes | undefined };

  private readonly world: World;

  constructor({ world, scenario, scheduler }: Run) {
    this.world = world;
    if (scenario.topology.mode !== 'cluster') return;
    const countJob = ({ line }: CliJob, change: number): void => {
      const count = (this.cliJobs.last?.count ?? 0) + change;
      if (line.includes('--cluster')) this.cliJobs.add({ atMs: nsToMs(scheduler.nowNs), count });
    };
    world.cli.started.on((job) => countJob(job, 1));
    world.cli.ended.on((job) => countJob(job, -1));
    for (const signal of [world.requestDone, world.callDone])
      signal.on((_, { key }) => {
        // A visit to a shop, or a query to its database, has no key.
        if (key === '') return;
        const slot = slotOf(key);
        const count = ++this.counts[slot];
        if (count === 1) this.touched.push(slot);
        if (count <= this.busiest.count) return;
        this.busiest.count = count;
        this.busiest.key = key;
      });
  }

  sample(atMs: number): void {
    const spanMs = atMs - (this.samples.last?.atMs ?? 0);
    if (spanMs < SAMPLE_MS) return;
    const slots = new Uint16Array(this.touched);
    const counts = new Uint32Array(slots).map((slot) => this.counts[slot]);
    this.samples.add({
      atMs,
      spanMs,
      slots,
      counts,
      busiestKey: this.busiest.key,
      costliest: costliestIn(this.world),
    });
    for (const slot of slots) this.counts[slot] = 0;
    this.touched = [];
    this.busiest = { count: 0, key: undefined };
  }
}

function costliestIn({ nodes, scenario }: World): SlotCost[] {
  let costliest: SlotCost[] = [];
  const rank = (a: SlotUsage, b: SlotUsage | undefined): number => (b ? b.cpuNs - a.cpuNs : -1);
  for (const { name, server, isUp } of scenario.topology.mode === 'cluster' ? nodes.values() : []) {
    if (!server || !isUp || server.isReplica) continue;
    for (const [slot, usage] of runningCluster(server)?.slotUsage ?? [])
      if (rank(usage, costliest[COSTLIEST_COUNT - 1]) < 0)
        costliest = [...costliest, { ...usage, slot, owner: name, cpuMs: nsToMs(usage.cpuNs) }]
          .sort(rank)
          .slice(0, COSTLIEST_COUNT);
  }
  return costliest;
}

/** The atomic migrations that are under way, oldest first, or else the last to end if it has only just ended. */
const migrationsProbe = {
  isAnimated: true,
  fromJournal({ history, nowMs }: ProbeContext, _: object): Migration[] {
    const all = history.account.migrations.at(nowMs);
    const running = all.filter(
      ({ phase, isPaused, isPulled }) => phase !== 'done' && (phase !== 'failed' || isPaused || isPulled),
    );
    const recent = all.filter(({ atMs }) => nowMs - atMs < LINGER_MS).sort((a, b) => a.atMs - b.atMs);
    return running.length > 0 ? running : recent.slice(-1);
  },
};

export const slotsProbe = {
  fromJournal(context: ProbeContext, query: { key: string }): SlotsAnswer {
    const { history, nowMs } = context;
    const asked = fromText(query.key);
    const samples = history.recorder(SlotRecorder).samples.between(-1, nowMs, WINDOW_SAMPLES);
    const seconds = samples.reduce((sum, { spanMs }) => sum + spanMs, 0) / 1000;
    const rates = new Float32Array(SLOT_COUNT);
    let total = 0;
    for (const { slots, counts } of samples) {
      slots.forEach((slot, index) => {
        rates[slot] += counts[index] / seconds;
        total += counts[index] / seconds;
      });
    }
    const key = samples.at(-1)?.busiestKey;
    return {
      served: history.slotOwners.at(nowMs)?.runs.filter(({ isServed }) => isServed) ?? [],
      openSlots: openSlotsAt(context),
      rates,
      total,
      costliest: samples.at(-1)?.costliest ?? [],
      marked: { hashed: hashTag(query.key), crc: crc16(hashTag(asked)), slot: slotOf(asked) },
      busiest:
        key === undefined ? undefined : { slot: slotOf(key), key: toText(key), rate: rates[slotOf(key)] },
    };
  },
};

function openSlotsAt({ history, nowMs }: ProbeContext): OpenSlot[] {
  const members = history.members.at(nowMs);
  const awake = new Set(members.filter(({ status }) => status === 'up').map(({ name }) => name));
  const isCliAtWork = (history.recorder(SlotRecorder).cliJobs.at(nowMs)?.count ?? 0) > 0;
  // Valkey's replicas repeat what their masters have open.
  const moves = members
    .filter(({ role }) => role !== 'replica')
    .flatMap(({ name, cluster }) => [
      ...(cluster?.importing ?? []).map(({ slot, peerId }) => ({
        slot,
        from: history.names.ofId(peerId),
        to: name,
      })),
      ...(cluster?.migrating ?? []).map(({ slot, peerId }) => ({
        slot,
        from: name,
        to: history.names.ofId(peerId),
      })),
    ]);
  const bySlot = new Map(moves.map((move) => [move.slot, move]));
  return [...bySlot.values()].map((move) => ({
    ...move,
    isMoving: isCliAtWork && awake.has(move.from) && awake.has(move.to),
  }));
}

export const SLOT_PROBES = {
  probes: { hotKey: hotKeyProbe, slots: slotsProbe, migrations: migrationsProbe },
  recorders: [HotKeyStory, SlotRecorder],
} satisfies ProbeGroup;
