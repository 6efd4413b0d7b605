import type { AppTier } from '../../../src/lab/app/tier.ts';
import { type Comparison, fieldsOf } from './comparison.ts';

/** What the data nodes say when they are asked. */
export interface ServerAnswers {
  /** Undefined if one that is running could not say. */
  memoryBytes: number | undefined;
  /** When the hot item's key expires on a master: Infinity for never, undefined if none has it, and NaN if one would not say. */
  hotExpiresMs: number | undefined;
  /** How long the asking took. */
  tookMs: number;
}

/** Asks the data nodes with real commands, and adds up their CPU time through their restarts. */
export class CacheServers {
  /** By node and then by process: the first and the latest CPU time that it has reported. */
  private readonly cpuMs = new Map<string, Map<string, { first: number; latest: number }>>();
  private hasAsked = false;

  constructor(private readonly comparison: Comparison) {}

  /** The most CPU time that any node has been seen to use since it was first asked. */
  get busiestMs(): number {
    const totals = [...this.cpuMs.values()].map((byProcess) =>
      [...byProcess.values()].reduce((sum, { first, latest }) => sum + latest - first, 0),
    );
    return Math.max(0, ...totals);
  }

  async ask(): Promise<ServerAnswers> {
    const { comparison } = this;
    const { options } = comparison.run.world.app as AppTier;
    const hotKey = options.remedies?.copies ? 'item:1:copy1' : 'item:1';
    const startedMs = comparison.nowMs;
    let memoryBytes = comparison.servers.some((node) => node.isUp && node.process?.isPaused) ? NaN : 0;
    let isInDoubt = false;
    const hotExpiries: number[] = [];
    for (const { name } of comparison.servers) {
      const ask = async (...args: string[]): Promise<unknown> =>
        comparison.awakeServers.some((node) => node.name === name)
          ? comparison.ask(name, ...args)
          : undefined;
      if (!comparison.awakeServers.some((node) => node.name === name)) continue;
      const info = await comparison.info(name);
      this.noteCpu(name, info);
      const stats = fieldsOf((await ask('MEMORY', 'STATS')) as never);
      const tables = Object.values(fieldsOf(stats['db.0']));
      memoryBytes += [stats['dataset.bytes'], ...tables].reduce(
        (sum: number, bytes) => sum + Number(bytes),
        0,
      );
      const leftMs = info.role === 'master' ? await ask('PTTL', hotKey) : undefined;
      // A node that finds its cluster down does not say what it has.
      isInDoubt ||= JSON.stringify(leftMs ?? '').includes('CLUSTERDOWN');
      if (typeof leftMs === 'number' && leftMs !== -2)
        hotExpiries.push(leftMs === -1 ? Infinity : comparison.nowMs + leftMs);
    }
    this.hasAsked = true;
    return {
      memoryBytes: Number.isNaN(memoryBytes) ? undefined : memoryBytes,
      hotExpiresMs: isInDoubt ? NaN : hotExpiries.at(0),
      tookMs: comparison.nowMs - startedMs,
    };
  }

  private noteCpu(node: string, info: Record<string, string>): void {
    if (!info.run_id) return;
    const latest = 1000 * (Number(info.used_cpu_user) + Number(info.used_cpu_sys));
    const byProcess = this.cpuMs.get(node) ?? new Map<string, { first: number; latest: number }>();
    this.cpuMs.set(node, byProcess);
    const first = byProcess.get(info.run_id)?.first ?? (this.hasAsked ? 0 : latest);
    byProcess.set(info.run_id, { first, latest });
  }
}
