import { Signal } from '../../sim/signal.ts';
import type { Client } from '../server/client.ts';
import type { Server } from '../server/server.ts';
import { Activity } from './activity.ts';
import { Replica, type ReplicaState } from './replica.ts';
import { hasTimedOut } from './timeout.ts';

/** The replicas attached to this server. */
export class Replicas {
  /** Oldest first. It is replaced and never edited, so a loop over it may close some. */
  all: readonly Replica[] = [];
  readonly lost = new Signal<Replica>();
  /** Since when it has had none, which is what `repl-backlog-ttl` counts from. */
  aloneSinceMs: number;
  private readonly byClient = new Map<Client, Replica>();
  private readonly activity: Activity;

  constructor(private readonly server: Server) {
    this.activity = server.part(Activity);
    this.aloneSinceMs = server.startedMs;
    server.hooks.clientClosed.on((client) => this.forget(client));
  }

  /** Any connection may describe itself before it asks to sync. */
  recordOf(client: Client): Replica {
    let replica = this.byClient.get(client);
    if (!replica) this.byClient.set(client, (replica = new Replica(client)));
    return replica;
  }

  inState(state: ReplicaState): Replica[] {
    return this.all.filter((replica) => replica.state === state);
  }

  attach(replica: Replica, state: 'queued' | 'online'): void {
    replica.client.kind = 'replica';
    replica.link.output.isHeld = state === 'queued';
    // Blank lines count too: they are all that a replica sends while it loads.
    replica.link.onInput = () => replica.noteSignOfLife();
    this.all = [...this.all, replica];
    this.move(replica, state);
  }

  /** Makes it an ordinary client again. */
  detach(replica: Replica): void {
    replica.client.kind = 'normal';
    replica.link.onInput = undefined;
    replica.releaseStream();
    this.remove(replica);
  }

  move(replica: Replica, state: ReplicaState): void {
    replica.state = state;
    if (state === 'online') replica.noteSignOfLife();
    this.activity.changed.emit();
  }

  disconnectAll(): void {
    for (const { client } of this.all) client.close();
  }

  dropSilent(): void {
    const { server } = this;
    for (const replica of this.all) {
      const isOnline = replica.state === 'online';
      const heardMs = isOnline && !replica.isLegacy ? replica.acknowledgedAtMs : replica.stalledSinceMs;
      if (heardMs === undefined || !hasTimedOut(server, heardMs)) continue;
      server.warn(
        `Disconnecting timedout replica (${isOnline ? 'streaming' : 'full'} sync): ${replica.name}`,
      );
      replica.client.close();
    }
  }

  private forget(client: Client): void {
    const replica = this.byClient.get(client);
    if (!replica) return;
    this.byClient.delete(client);
    if (client.kind !== 'replica') return;
    this.server.log(`Connection with replica ${replica.name} lost.`);
    this.remove(replica);
    this.lost.emit(replica);
  }

  private remove(replica: Replica): void {
    this.all = this.all.filter((other) => other !== replica);
    if (this.all.length === 0) this.aloneSinceMs = this.server.host.wallMs();
    this.activity.changed.emit();
  }
}
