import { encodeCommand } from '../protocol/encode.ts';
import type { Server } from '../server/server.ts';
import { Failover } from './master/failover.ts';
import { FullSync } from './master/full-sync.ts';
import { Replicas } from './master/replicas.ts';
import { Refusals } from './refusals.ts';
import { Upstream } from './replica/upstream.ts';
import { Replication } from './replication.ts';
import { Stream } from './stream/stream.ts';

const PERIOD_MS = 1000;
const FAILOVER_PERIOD_MS = 100;
const PING = encodeCommand(['ping']);

/** What replication does once a second: timeouts, redials, acknowledgements, pings and delayed syncs. */
export class Heartbeat {
  private beatCount = 0;
  private readonly failover: Failover;

  constructor(private readonly server: Server) {
    this.failover = server.part(Failover);
    server.hooks.cron.on(() => {
      if (server.cron.isDue(this.failover.isRunning ? FAILOVER_PERIOD_MS : PERIOD_MS)) this.beat();
    });
  }

  private beat(): void {
    const { server } = this;
    const replicas = server.part(Replicas);
    const fullSync = server.existingPart(FullSync);
    const refusals = server.part(Refusals);
    if (server.isReplica) server.part(Upstream).everySecond();
    if (replicas.all.length > 0) {
      if (this.beatCount % server.config.values['repl-ping-replica-period'] === 0) this.ping();
      fullSync?.reassureWaiting();
      replicas.dropSilent();
      fullSync?.startIfDue();
    }
    fullSync?.removeUnwantedFile();
    server.part(Stream).tidyBacklog();
    if (refusals.goodReplicaCount !== undefined) refusals.update();
    this.beatCount++;
  }

  private ping(): void {
    const { server } = this;
    if (!server.part(Replication).arePingsHeld && !this.failover.holdsPings) server.part(Stream).write(PING);
  }
}
