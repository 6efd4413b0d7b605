import { msToNs, nsToMs } from '../../sim/time.ts';
import { clusterSignals } from '../../redis/cluster/inspect.ts';
import { replicationChanged } from '../../redis/replication/inspect.ts';
import { sentinelChanges } from '../../redis/sentinel/inspect.ts';
import type { Checkers } from '../checkers/checkers.ts';
import type { Run } from '../run.ts';
import type { Member } from '../world/member.ts';
import { type MemberState, stateOf } from './member-state.ts';
import { Track } from './track.ts';
import { type Traffic, WINDOW_SAMPLES } from './traffic.ts';

/** Shared between all members. */
const STATES_KEPT = 40_000;
const FEWEST_STATES_EACH = 40;
/** About thirteen minutes in full detail, so that a lab of one server also stops growing early. */
const MOST_STATES_EACH = 8000;

interface Journal {
  states: Track<MemberState>;
  /** Thread time used at each of the last few samples. */
  cpu: { atNs: number; usedNs: number }[];
}

/** Each member's state through time: taken at every change, and at every sample. */
export class Members {
  private readonly journals = new Map<string, Journal>();

  constructor(
    private readonly run: Run,
    private readonly checkers: Checkers,
    private readonly traffic: Traffic,
  ) {
    const { world } = run;
    world.serverCreated.on((node, server) => {
      const onChange = (): void => this.take(node, true);
      const signals = node.isSentinel
        ? [sentinelChanges(server)]
        : [replicationChanged(server), clusterSignals(server).summaryChanged];
      for (const signal of [...signals, server.hooks.started, server.hooks.ready]) signal.on(onChange);
    });
    world.simulation.exited.on(({ name }) => this.takeNamed(name));
    world.troubleChanged.on((member) => this.take(member, true));
    world.operator.answered.on(({ action }) => this.takeNamed(action.node));
    run.acted.on((step) => 'run' in step || this.takeAll(true));
  }

  at(ms: number): MemberState[] {
    const states = [...this.journals.values()].map((journal) => journal.states.at(ms));
    return states.filter((state): state is MemberState => state !== undefined && state.status !== 'removed');
  }

  statesOf(name: string): Track<MemberState> | undefined {
    return this.journals.get(name)?.states;
  }

  sample(): void {
    const atNs = this.run.nowNs;
    for (const member of this.run.world.members) {
      const { cpu } = this.journalOf(member);
      const usedNs = member.process ? msToNs(this.checkers.busyMsOf(member.process)) : 0;
      if (cpu.push({ atNs, usedNs }) > WINDOW_SAMPLES + 1) cpu.shift();
    }
    this.takeAll(false);
  }

  private takeAll(isChange: boolean): void {
    const { world, nowNs } = this.run;
    for (const member of world.members) this.take(member, isChange);
    for (const [name, { states }] of this.journals) {
      const { last } = states;
      if (!last || last.status === 'removed' || world.member(name)) continue;
      states.add({ ...last, atMs: nsToMs(nowNs), status: 'removed', isChange: true });
    }
  }

  private takeNamed(name: string): void {
    const member = this.run.world.member(name);
    if (member) this.take(member, true);
  }

  private take(member: Member, isChange: boolean): void {
    if (this.run.nowNs < 0) return;
    const { name } = member;
    const { states, cpu } = this.journalOf(member);
    const [oldest, newest] = [cpu[0], cpu[cpu.length - 1]];
    const share = cpu.length > 1 ? (newest.usedNs - oldest.usedNs) / (newest.atNs - oldest.atNs) : 0;
    const readings = {
      rates: this.traffic.ratesOf(name),
      flows: this.traffic.flowsOf(name),
      lastError: this.traffic.lastErrors.get(name),
      busyShare: Math.min(1, Math.max(0, share)),
    };
    const before = states.last?.status === 'removed' ? undefined : states.last;
    const state = stateOf(member, this.run.nowNs, readings, this.checkers.account, before);
    // A state replaces one of the same instant, unless that is a server's last before it died, which views still read.
    const isReplacement =
      states.last?.atMs === state.atMs && (!states.last.replication || state.replication !== undefined);
    const replaced = isReplacement ? states.items.pop() : undefined;
    state.isChange = isChange || replaced?.isChange === true;
    states.add(state);
  }

  private journalOf({ name }: Member): Journal {
    let journal = this.journals.get(name);
    if (!journal) {
      const share = Math.min(MOST_STATES_EACH, STATES_KEPT / this.run.world.members.length);
      const budget = Math.max(FEWEST_STATES_EACH, share);
      this.journals.set(name, (journal = { states: new Track(budget, (state) => state.isChange), cpu: [] }));
    }
    return journal;
  }
}
