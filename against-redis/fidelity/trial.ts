import { LOOPBACK_NETWORK } from '../../src/cli/compare/common-ground.ts';
import { command } from '../../src/lab/lab.ts';
import { Run } from '../../src/lab/run.ts';
import type { Action } from '../../src/lab/scenario/action-schema.ts';
import type { Scenario } from '../../src/lab/scenario/schema.ts';
import type { LogLine } from '../../src/lab/transcript.ts';
import type { PlainReply } from '../../src/redis/protocol/plain.ts';
import { splitWords } from '../../src/redis/protocol/quoting.ts';
import { Random } from '../../src/sim/random.ts';
import { DEFAULT_SETTINGS } from '../../src/sim/simulation.ts';
import { msToNs, nsToMs } from '../../src/sim/time.ts';

const LONGEST_WAIT_MS = 120_000;

/** Which nodes' logs to read: one name, or a pattern such as `/^s/`. All of them by default. */
type Nodes = string | RegExp | undefined;

/**
 * One seed of an experiment. Its times, and the log lines it sees, count from the last `startClock`.
 * Its clock reads whole milliseconds, as the stamps in the real logs do.
 */
export class Trial {
  readonly run: Run;
  private readonly random: Random;
  private originMs = 0;
  private firstLine = 0;

  constructor(scenario: Scenario, seed: number) {
    this.random = new Random(`trial/${seed}`);
    // Redis counts some delays in whole seconds, and a real trial starts anywhere within one.
    const epochMs = DEFAULT_SETTINGS.epochMs + this.random.below(1000);
    this.run = new Run({ network: LOOPBACK_NETWORK, ...scenario, seed }, { epochMs });
  }

  get nowMs(): number {
    return Math.floor(nsToMs(this.run.nowNs)) - this.originMs;
  }

  /** Call it just before the fault. */
  startClock(): void {
    this.originMs += this.nowMs;
    this.firstLine = this.run.transcript.lines.length;
  }

  do(action: Action): Promise<void> {
    return this.run.do(action);
  }

  /** Runs until the reply. */
  command(node: string, line: string | readonly string[]): Promise<PlainReply> {
    return command(this.run, node, typeof line === 'string' ? (splitWords(line) ?? []) : line);
  }

  advance(ms: number): Promise<void> {
    return this.run.advanceTo(this.run.nowNs + msToNs(ms));
  }

  /** Waits a random time, so that what follows meets every phase of the timers with that period. */
  idle(longestMs: number): Promise<void> {
    return this.advance(this.random.fraction() * longestMs);
  }

  lines(pattern = /^/, nodes?: Nodes): LogLine[] {
    const all = this.run.transcript.lines.toArray().slice(this.firstLine);
    return all
      .filter(({ node, text }) => isAmong(node, nodes) && pattern.test(text))
      .map(({ at, node, text }) => ({ at: Math.floor(at) - this.originMs, node, text }));
  }

  first(pattern: RegExp, nodes?: Nodes): number | undefined {
    return this.lines(pattern, nodes).at(0)?.at;
  }

  last(pattern: RegExp, nodes?: Nodes): number | undefined {
    return this.lines(pattern, nodes).at(-1)?.at;
  }

  /** Runs until such a line has been logged `count` times, and returns when; undefined at the limit. */
  async until(
    pattern: RegExp,
    nodes?: Nodes,
    { count = 1, limitMs = LONGEST_WAIT_MS } = {},
  ): Promise<number | undefined> {
    const { run } = this;
    let seen = this.lines(pattern, nodes).length;
    const stopListening = run.world.simulation.logged.on(({ name }, text) => {
      if (isAmong(name, nodes) && pattern.test(text) && ++seen === count) run.scheduler.interrupt();
    });
    await run.advanceTo(run.nowNs + msToNs(limitMs), () => seen >= count);
    stopListening();
    return this.lines(pattern, nodes).at(count - 1)?.at;
  }
}

function isAmong(name: string, nodes: Nodes): boolean {
  return typeof nodes === 'string' ? name === nodes : (nodes?.test(name) ?? true);
}
