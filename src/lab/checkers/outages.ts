import { nsToMs, SECOND } from '../../sim/time.ts';
import type { Request } from '../../clients/library/request.ts';
import { clusterSignals } from '../../redis/cluster/inspect.ts';
import { Track } from '../history/track.ts';
import type { World } from '../world/world.ts';

export type Phase = 'detect' | 'elect' | 'promote' | 'reconnect';

/** From when the first failing request was made, to the first success after the last failure. */
export interface Outage {
  fromMs: number;
  /** While requests still fail, the present. */
  toMs: number;
  /** Requests succeed again. */
  isOver: boolean;
  /** With those of unknown outcome. */
  failedCount: number;
  /** Milliseconds in each, adding up to the whole. Only where a failover took place, or has begun. */
  phases: Record<Phase, number> | undefined;
}

/** Each ends the phase of the same index. */
type Milestone = 0 | 1 | 2;
const [DETECTED, ELECTED, PROMOTED] = [0, 1, 2] as const;
const SENTINEL_MILESTONES = ['+odown master', '+elected-leader', '+promoted-slave'];
/** Failures closer together than this are one outage, whatever succeeds between them. */
export const QUIET_NS = 2 * SECOND;
const KEPT = 2000;

interface Spell {
  /** When its first failure came to light. */
  readonly atMs: number;
  fromNs: number;
  lastFailureNs: number;
  recoveredNs: number | undefined;
  failedCount: number;
}

/** One client's outages, or those of all clients together. */
class Spells {
  latest: Spell | undefined;
  private earlierNs = 0;

  totalNs(nowNs: number): number {
    return this.earlierNs + (this.latest ? (this.latest.recoveredNs ?? nowNs) - this.latest.fromNs : 0);
  }

  count({ outcome, startedNs }: Request, nowNs: number): void {
    let spell = this.latest;
    if (outcome === 'ok') {
      if (spell) spell.recoveredNs ??= nowNs;
      return;
    }
    if (!spell || (spell.recoveredNs !== undefined && startedNs - spell.lastFailureNs > QUIET_NS)) {
      this.earlierNs = this.totalNs(nowNs);
      spell = { atMs: nsToMs(nowNs), fromNs: startedNs, lastFailureNs: 0, recoveredNs: 0, failedCount: 0 };
      this.latest = spell;
    }
    spell.fromNs = Math.min(spell.fromNs, startedNs);
    spell.lastFailureNs = nowNs;
    spell.recoveredNs = undefined;
    spell.failedCount++;
  }
}

/** Outages as the clients saw them, and what the servers spent that time on. */
export class Outages {
  private readonly ofAll = new Spells();
  private readonly byClient = new Map<string, Spells>();
  private readonly milestones = new Track<{ atMs: number; milestone: Milestone }>(KEPT);
  /** The latest outage, as it looked at each sample. */
  private readonly views = new Track<{ atMs: number; spellMs: number; outage: Outage }>(
    5 * KEPT,
    ({ outage }) => outage.isOver,
  );

  constructor(private readonly world: World) {
    const { simulation, scenario } = world;
    world.requestDone.on(({ name }, request) => {
      const { nowNs } = simulation.scheduler;
      if (request.outcome !== 'ok' && !this.byClient.has(name)) this.byClient.set(name, new Spells());
      this.ofAll.count(request, nowNs);
      this.byClient.get(name)?.count(request, nowNs);
    });
    if (scenario.topology.mode === 'sentinel') {
      simulation.logged.on((_, text) => {
        const milestone = SENTINEL_MILESTONES.findIndex((start) => text.startsWith(start));
        if (milestone >= 0) this.reach(milestone as Milestone);
      });
      return;
    }
    world.reported.on((_, { type }) => type === 'electionWon' && this.reach(ELECTED));
    world.serverCreated.on((_, server) => {
      const { opinionChanged } = clusterSignals(server);
      opinionChanged.on(({ cause }) => cause.kind === 'quorum' && this.reach(DETECTED));
      server.hooks.roleChanged.on(() => server.isReplica || this.reach(PROMOTED));
    });
  }

  /** Time spent in outages so far, by one client or by any. */
  totalMs(client?: string): number {
    const spells = client === undefined ? this.ofAll : this.byClient.get(client);
    return nsToMs(spells?.totalNs(this.world.simulation.scheduler.nowNs) ?? 0);
  }

  /** The latest outage, as it looked then. */
  latestAt(ms: number): Outage | undefined {
    return this.views.at(ms)?.outage;
  }

  /** All up to that time, as they looked then. */
  allAt(ms: number): Outage[] {
    const bySpell = new Map(
      this.views.between(-Infinity, ms).map(({ spellMs, outage }) => [spellMs, outage]),
    );
    return [...bySpell.values()];
  }

  sample(atMs: number): void {
    const spell = this.ofAll.latest;
    const seen = this.views.last;
    if (!spell) return;
    if (seen?.spellMs === spell.atMs && seen.outage.isOver && seen.outage.failedCount === spell.failedCount)
      return;
    const [fromMs, isOver] = [nsToMs(spell.fromNs), spell.recoveredNs !== undefined];
    const toMs = isOver ? nsToMs(spell.recoveredNs as number) : atMs;
    const outage = {
      fromMs,
      toMs,
      isOver,
      failedCount: spell.failedCount,
      phases: this.phasesOf(fromMs, toMs),
    };
    this.views.add({ atMs, spellMs: spell.atMs, outage });
  }

  private reach(milestone: Milestone): void {
    this.milestones.add({ atMs: nsToMs(this.world.simulation.scheduler.nowNs), milestone });
  }

  private phasesOf(fromMs: number, toMs: number): Outage['phases'] {
    const reached = this.milestones.between(fromMs, toMs);
    if (reached.length === 0) return undefined;
    const promotedMs = reached.findLast(({ milestone }) => milestone === PROMOTED)?.atMs ?? toMs;
    const before = reached.filter(({ atMs }) => atMs <= promotedMs);
    const electedMs = before.findLast(({ milestone }) => milestone === ELECTED)?.atMs ?? promotedMs;
    const detectedMs = Math.min(
      electedMs,
      before.find(({ milestone }) => milestone === DETECTED)?.atMs ?? toMs,
    );
    return {
      detect: detectedMs - fromMs,
      elect: electedMs - detectedMs,
      promote: promotedMs - electedMs,
      reconnect: toMs - promotedMs,
    };
  }
}
