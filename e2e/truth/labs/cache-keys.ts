import type { KeySpan } from '../../../src/lab/app/pictures/key-lives.ts';
import type { Comparison } from './comparison.ts';
import { Wire } from './wire.ts';

/** A reply leaves a little after its command has run, and a TTL is whole milliseconds. */
const SLACK_MS = 2;

/** No fault comes and goes in less than this. */
const BETWEEN_HITS_MS = 100;

/**
 * What the masters answered to each GET, as a check on when a picture says that a key was in Redis.
 * A SET NX counts as a hit, as it leaves its key there whether it wins or not.
 */
export class KeyWitness {
  private readonly replies = new Map<string, { atMs: number; isHit: boolean; isOnlyMaster: boolean }[]>();

  constructor(private readonly comparison: Comparison) {
    const { run } = comparison;
    const { nodes } = run.world;
    const shardCount = run.scenario.topology.mode === 'cluster' ? (run.scenario.topology.masters ?? 3) : 1;
    new Wire(run, (name) => nodes.get(name)?.isSentinel === false).answered.on(
      ({ args, server }, reply, atMs) => {
        const [name, key] = args;
        const isLocking = name === 'SET' && args.includes('NX');
        if ((name !== 'GET' && !isLocking) || nodes.get(server.process.name)?.server?.isReplica) return;
        if (reply !== null && typeof reply !== 'string') return;
        const masters = comparison.awakeServers.filter((node) => !node.server?.isReplica);
        const seen = { atMs, isHit: isLocking || reply !== null, isOnlyMaster: masters.length <= shardCount };
        if (!this.replies.get(key)?.push(seen)) this.replies.set(key, [seen]);
      },
    );
  }

  /** A key that two hits close together have found was there between them. */
  checkInstant(key: string, isCached: boolean, nowMs: number): void {
    const replies = this.replies.get(key) ?? [];
    const next = replies.findIndex(({ atMs }) => atMs > nowMs);
    const [before, after] = [replies[next - 1], replies[next]];
    if (!before || !after || !before.isHit || !after.isHit || after.atMs - before.atMs > BETWEEN_HITS_MS)
      return;
    this.comparison.holds(`${key} is drawn as missing at ${nowMs} ms, between two hits`, isCached);
  }

  /** For a key whose absence is not drawn. */
  checkPresence(key: string, spans: readonly KeySpan[], fromMs: number, untilMs: number): void {
    const missed = (this.replies.get(key) ?? []).find(
      ({ atMs, isOnlyMaster }) =>
        isOnlyMaster &&
        atMs > fromMs + SLACK_MS &&
        atMs < untilMs - SLACK_MS &&
        !spans.some((span) => span.fromMs - SLACK_MS <= atMs && atMs <= span.toMs + SLACK_MS),
    );
    this.comparison.holds(`${key} was there at ${missed?.atMs} ms, but is not drawn`, missed === undefined);
  }

  check(key: string, spans: readonly KeySpan[], fromMs: number): void {
    const untilMs = spans.at(-1)?.toMs ?? -Infinity;
    const wrong = (this.replies.get(key) ?? []).find(({ atMs, isHit, isOnlyMaster }) => {
      if (atMs < fromMs + SLACK_MS || atMs > untilMs - SLACK_MS || (!isHit && !isOnlyMaster)) return false;
      const near = spans.filter((span) => span.fromMs - SLACK_MS <= atMs && atMs <= span.toMs + SLACK_MS);
      return !near.some(({ state }) => (state !== 'missing') === isHit);
    });
    this.comparison.holds(
      `${key} is drawn as ${JSON.stringify(spans)}, but a GET gave ${JSON.stringify(wrong)}`,
      wrong === undefined,
    );
  }
}
