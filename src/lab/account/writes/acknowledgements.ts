import type { Bytes } from '../../../sim/bytes.ts';
import type { Endpoint } from '../../../sim/endpoint.ts';
import type { Segment } from '../../../sim/segment.ts';
import { Signal } from '../../../sim/signal.ts';
import { Flag } from '../../../redis/commands/command.ts';
import type { Client } from '../../../redis/server/client.ts';
import type { Server } from '../../../redis/server/server.ts';
import type { Database } from '../../../redis/store/database.ts';
import type { World } from '../../world/world.ts';
import type { Dataset, Datasets } from './datasets.ts';
import type { Position, Step } from './lineage.ts';

/** One command, transaction or script that changed data. */
export interface Write {
  readonly args: readonly Bytes[];
  /** Those that it changed, as `keyName` gives them. */
  readonly keys: Bytes[];
  readonly dataset: Dataset;
  readonly client: string;
  /** It is the RESTORE by which another server's MIGRATE hands over a key. */
  readonly isMigration: boolean;
  /** It changed nothing, because the server recognised it as a stream message that it already has. */
  readonly isDuplicate: boolean;
  /** Its last step. */
  position: Step;
  doneNs: number;
}

/** The most keys that are followed for one client's write. */
const MOST_KEYS = 10_000;

/** Tells keys of different databases apart. */
export function keyName({ index }: Database, key: Bytes): Bytes {
  return index === 0 ? key : `${index}\0${key}`;
}

/** A write is acknowledged when its reply reaches a client that is still connected. */
export class Acknowledgements {
  /** A client's command has begun to change data. */
  readonly executed = new Signal<Write, Client>();
  readonly acknowledged = new Signal<Write>();
  /** MIGRATE has copied a key from the first dataset to the second. */
  readonly keyCopied = new Signal<Bytes, Position, Position>();
  /** A master has taken out a key that it migrated, or whose slot it lost. */
  readonly keyTakenOut = new Signal<Bytes, Position>();
  /** A step that the atomic slot migration of that id has brought, with the keys that it changed. */
  readonly imported = new Signal<string, readonly Bytes[], Step>();
  private readonly unanswered = new WeakMap<Endpoint, Write[]>();
  /** Changed since the last step, on any master: a step follows its changes at once. */
  private changedKeys: Bytes[] = [];
  private hasDiscarded = false;
  private hasIgnoredDuplicate = false;

  constructor(
    private readonly world: World,
    private readonly datasets: Datasets,
  ) {
    datasets.serverWatched.on((_, server) => {
      server.hooks.keyModified.on((db, key) => {
        if (server.isReplica || server.isLoading) return;
        // The limit is for clients only. A server that loses a slot drops all its keys in one step, and each is followed.
        if (this.changedKeys.length >= MOST_KEYS && server.currentClient) return;
        this.changedKeys.push(keyName(db, key));
      });
      server.hooks.keyDiscarded.on(() => (this.hasDiscarded = !server.isReplica));
      server.hooks.fieldsDiscarded.on(() => (this.hasDiscarded = true));
      server.hooks.duplicateIgnored.on(
        () => (this.hasIgnoredDuplicate = !server.isReplica && !server.isLoading),
      );
      // DEBUG POPULATE changes keys, and is no step.
      server.hooks.commandDone.on(() => this.changedKeys.length > 0 && (this.changedKeys = []));
    });
    datasets.extended.on((dataset, server, step) => this.onStep(dataset, server, step));
    world.simulation.network.delivered.on((segment) => this.onDelivered(segment));
  }

  private onStep(dataset: Dataset, { currentClient: client, host }: Server, position: Step): void {
    const { changedKeys: keys, hasDiscarded, hasIgnoredDuplicate } = this;
    this.changedKeys = [];
    this.hasDiscarded = this.hasIgnoredDuplicate = false;
    if (!client && !hasDiscarded) for (const key of keys) this.keyTakenOut.emit(key, position);
    if (client?.migration && client.isRunning) return this.imported.emit(client.migration.id, keys, position);
    // Evicting before a command, or expiring a key that it reads, is not the client's write.
    if (!client?.link || !(client.isRunning || client.wait) || client.replyMode !== 'on') return;
    if ((client.lastCommand?.flags ?? 0) & Flag.readonly) return;
    const socket = client.link.socket as Endpoint;
    let writes = this.unanswered.get(socket);
    if (!writes) this.unanswered.set(socket, (writes = []));
    const [last, doneNs, sender] = [writes.at(-1), host.nowNs(), socket.peer?.process];
    const source = socket.purpose === 'migrate' && sender ? this.datasets.positionOf(sender) : undefined;
    if (source) for (const key of keys) this.keyCopied.emit(key, source, position);
    if (last?.args === client.args) return void Object.assign(last, { position, doneNs });
    const write = {
      args: client.args,
      keys,
      dataset,
      client: sender?.name ?? '',
      isMigration: source !== undefined,
      isDuplicate: hasIgnoredDuplicate && keys.length === 0,
      position,
      doneNs,
    };
    writes.push(write);
    this.executed.emit(write, client);
  }

  private onDelivered({ from, sentNs }: Segment): void {
    const writes = this.unanswered.get(from);
    if (!writes?.length || this.world.halfClosed.has(from.otherEnd)) return;
    while (writes.length > 0 && writes[0].doneNs <= sentNs) this.acknowledged.emit(writes.shift() as Write);
  }
}
