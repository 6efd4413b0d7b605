import { nsToMs } from '../../../src/sim/time.ts';
import type { KeySpan } from '../../../src/lab/app/pictures/key-lives.ts';
import { decodeEntry } from '../../../src/clients/app/answer.ts';
import type { Comparison } from './comparison.ts';
import { Wire } from './wire.ts';

/** A reply leaves a little after its command has run, a TTL is whole milliseconds, and a key lives through its last. */
export const EXPIRY_SLACK_MS = 3;

/** A write that a server accepted, with the times on the timeline at which it made the key go and its value old. */
interface Write {
  atMs: number;
  goneMs: number | undefined;
  staleMs: number | undefined;
}

/** The lifetimes that crossed the wire, as a check on the instants at which a picture has a key end and come back. */
export class ExpiryWitness {
  private readonly writes = new Map<string, Write[]>();
  /** The only script that the application runs is the one that releases a lock. */
  private readonly releases: { key: string; atMs: number }[] = [];
  /** When the servers may have changed, and whether a master was then awake. */
  private readonly changes: { atMs: number; hasMaster: boolean }[] = [];

  constructor(private readonly comparison: Comparison) {
    const { run } = comparison;
    const { nodes } = run.world;
    const noteChange = (): void => {
      const hasMaster = comparison.awakeServers.some(({ server }) => server && !server.isReplica);
      this.changes.push({ atMs: nsToMs(run.nowNs), hasMaster });
    };
    new Wire(run, (name) => nodes.get(name)?.isSentinel === false).answered.on(
      ({ args: [name, key, ...rest], server }, reply, atMs) => {
        if (name === 'FLUSHALL') noteChange();
        if (name === 'EVAL') this.releases.push({ key: rest[1], atMs });
        const host = nodes.get(server.process.name)?.server?.host;
        if (!host || !((name === 'SET' && reply === 'OK') || (name === 'PEXPIREAT' && reply === 1))) return;
        const onTimeline = (wallMs: number): number => atMs + wallMs - host.wallMs();
        const entry = name === 'SET' ? decodeEntry(rest[0]) : undefined;
        const ttlMs = rest.includes('PX') ? Number(rest.at(-1)) : Infinity;
        const goneMs = name === 'PEXPIREAT' ? onTimeline(Number(rest[0])) : atMs + ttlMs;
        const write = {
          atMs,
          goneMs: rest.includes('KEEPTTL') ? undefined : Math.max(atMs, goneMs),
          staleMs: entry && Math.max(atMs, onTimeline(entry.freshUntilMs)),
        };
        if (!this.writes.get(key)?.push(write)) this.writes.set(key, [write]);
      },
    );
    run.acted.on(noteChange);
    run.world.simulation.exited.on(noteChange);
    run.world.serverCreated.on((_, { hooks }) =>
      [hooks.ready, hooks.roleChanged].map((each) => each.on(noteChange)),
    );
  }

  /** Whether a write up to `nowMs` gave that key, or its value, that end. */
  endsAt(key: string, ms: number, nowMs: number): boolean {
    return (this.writes.get(key) ?? []).some(
      ({ atMs, goneMs, staleMs }) =>
        atMs <= nowMs + EXPIRY_SLACK_MS && (isNear(goneMs, ms) || isNear(staleMs, ms)),
    );
  }

  /** Each span that begins while the run is watched must begin at an instant that explains it. */
  checkSpans(key: string, spans: readonly KeySpan[]): void {
    for (const { state, cause, fromMs } of spans) {
      if (fromMs <= 0) continue;
      const changes = this.changes.filter(({ atMs }) => isNear(atMs, fromMs));
      const what = `${key} is drawn as ${state} (${cause}) from ${fromMs} ms, but nothing then made it so`;
      if (state === 'fresh') this.comparison.holds(what, changes.length > 0 || this.isWrittenAt(key, fromMs));
      else if (cause === 'redisDown')
        this.comparison.holds(
          what,
          changes.some(({ hasMaster }) => !hasMaster),
        );
      else if (cause === 'expired')
        this.comparison.holds(what, this.endsAt(key, fromMs, fromMs) || changes.length > 0);
      else
        this.comparison.holds(what, this.changes.findLast(({ atMs }) => atMs <= fromMs)?.hasMaster ?? true);
    }
  }

  checkRelease(key: string, ms: number): void {
    const causes = [...this.changes, ...this.releases.filter((each) => each.key === key)];
    this.comparison.holds(
      `${key} is drawn until ${ms} ms, but nothing then ended it`,
      causes.some(({ atMs }) => isNear(atMs, ms)) || this.endsAt(key, ms, ms),
    );
  }

  private isWrittenAt(key: string, ms: number): boolean {
    return (this.writes.get(key) ?? []).some(({ atMs }) => isNear(atMs, ms));
  }
}

function isNear(ms: number | undefined, otherMs: number): boolean {
  return ms !== undefined && Math.abs(ms - otherMs) <= EXPIRY_SLACK_MS;
}
