import { msToNs, nsToMs } from '../../../src/sim/time.ts';
import type { PlainReply } from '../../../src/redis/protocol/plain.ts';
import { judge } from '../../../src/lab/conditions/judge.ts';
import { History } from '../../../src/lab/history/history.ts';
import { command } from '../../../src/lab/lab.ts';
import type { ProbeContext } from '../../../src/lab/probes/probe.ts';
import { RECORDERS } from '../../../src/lab/probes/probes.ts';
import { Run } from '../../../src/lab/run.ts';
import type { Condition } from '../../../src/lab/scenario/condition-schema.ts';
import type { Scenario } from '../../../src/lab/scenario/schema.ts';
import type { RedisNode } from '../../../src/lab/world/redis-node.ts';

export interface Result {
  checks: number;
  mismatches: string[];
}

/** What a figure must be: one value, or any in a range where the outside view cannot be exact. */
export type Known = number | readonly [least: number, most: number];

const ROUNDING = 1e-9;

/** One run with the journal that the page keeps, and the score of its claims against what is known otherwise. */
export class Comparison {
  readonly result: Result = { checks: 0, mismatches: [] };
  readonly run: Run;
  readonly history: History;

  constructor(scenario: Scenario) {
    this.run = new Run(scenario);
    this.history = new History(this.run, RECORDERS);
  }

  get nowMs(): number {
    return nsToMs(this.run.nowNs);
  }

  /** How many of the scenario's own steps have been applied. Questions to the nodes are not among them. */
  get stepCount(): number {
    return this.run.applied.length - this.run.unplannedCount;
  }

  /** The data nodes that would answer a command. */
  get awakeServers(): RedisNode[] {
    return this.servers.filter((node) => node.isUp && !node.process?.isPaused);
  }

  get servers(): RedisNode[] {
    return [...this.run.world.nodes.values()].filter((node) => !node.isSentinel);
  }

  /** What a view's probe is given when the playhead is there. */
  at(playheadMs = this.nowMs): ProbeContext {
    return { history: this.history, transcript: this.run.transcript, nowMs: playheadMs };
  }

  advanceTo(ms: number): Promise<void> {
    return this.run.advanceTo(Math.max(this.run.nowNs, msToNs(ms)));
  }

  ask(node: string, ...args: (string | number)[]): Promise<PlainReply> {
    return command(this.run, node, args);
  }

  async info(node: string): Promise<Record<string, string>> {
    const reply = await this.ask(node, 'INFO');
    const lines = typeof reply === 'string' ? reply.split('\r\n') : [];
    return Object.fromEntries(lines.map((line) => line.split(':', 2))) as Record<string, string>;
  }

  holds(what: string, isTrue: boolean): void {
    this.result.checks++;
    if (!isTrue) this.result.mismatches.push(`at ${this.nowMs.toFixed(1)} ms, ${what}`);
  }

  same(what: string, claimed: unknown, known: unknown): void {
    const [claim, truth] = [claimed, known].map((each) => JSON.stringify(each));
    this.holds(`${what} is given as ${claim}, but is ${truth}`, claim === truth);
  }

  figure(what: string, claimed: number | undefined, known: Known): void {
    const [least, most] = rangeOf(known);
    const isRight = Number.isNaN(least)
      ? Number.isNaN(claimed)
      : claimed !== undefined && claimed >= least && claimed <= most;
    this.holds(`${what} is given as ${claimed}, but is ${[known].flat().join(' to ')}`, isRight);
  }

  /** A condition of `expect` on that figure must pass with the known value as its bounds. */
  expectFigure(
    condition: { figure: string; of?: string; after?: number; before?: number },
    known: Known,
  ): void {
    const [atLeast, atMost] = rangeOf(known);
    if (Number.isNaN(atLeast)) return;
    this.history.checkers.sample();
    const { isMet, found } = judge(
      { ...condition, atLeast, atMost } as Condition,
      this.history.checkers,
      this.nowMs,
    );
    this.holds(
      `expect ${JSON.stringify(condition)} finds ${found}, but it is ${[known].flat().join(' to ')}`,
      isMet,
    );
  }
}

function rangeOf(known: Known): [number, number] {
  const [least, most] = typeof known === 'number' ? [known, known] : known;
  return [least - ROUNDING, most + ROUNDING];
}

export function around(value: number, slack: number): Known {
  return [value - slack, value + slack];
}

/** A reply that lists names and values in turn. */
export function fieldsOf(reply: PlainReply): Record<string, PlainReply> {
  const items = Array.isArray(reply) ? reply : [];
  return Object.fromEntries(
    items.flatMap((item, index) => (index % 2 ? [] : [[item, items[index + 1]]])),
  ) as Record<string, PlainReply>;
}
