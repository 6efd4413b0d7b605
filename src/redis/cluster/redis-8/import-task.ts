import type { Bytes } from '../../../sim/bytes.ts';
import { SOCKET_ERRORS } from '../../replication/replica/handshake.ts';
import type { Client } from '../../server/client.ts';
import { Handshake } from '../atomic/handshake.ts';
import { isSilentTooLong, send, syncSlots, takeSlots, tell } from '../atomic/migration.ts';
import type { Cluster } from '../cluster.ts';
import type { Peer } from '../nodes/peer.ts';
import { each, NO_SLOTS, type Slots } from '../slots/ranges.ts';
import { Task } from './task.ts';

export const INTERNAL_USER = 'internal connection';
export const NOT_STABLE = 'all slot states must be STABLE to start a slot migration task.';

const RETRY_MS = 1000;

type State =
  | 'connecting'
  | 'auth-reply'
  | 'handshake-reply'
  | 'syncslots-reply'
  | 'init-rdbchannel'
  | 'accumulate-buffer'
  | 'wait-stream-eof';
type Channel = 'Main' | 'RDB';

/** The one master that owns these slots, or why they cannot be migrated. */
export function sourceOf({ slots: map }: Cluster, slots: Slots): Peer | Bytes {
  if (map.importing.size + map.migrating.size > 0) return NOT_STABLE;
  const owner = map.ownerOf(slots[0][0]);
  for (const slot of each(slots)) {
    if (!map.ownerOf(slot)) return `slot has no owner: ${slot}`;
    if (map.ownerOf(slot) !== owner) return 'slots belong to different source nodes';
  }
  return owner as Peer;
}

/** The target's end. It dials the source, and after any failure starts again from nothing, until it is cancelled. */
export class ImportTask extends Task<State> {
  readonly side = 'target';
  /** It holds the writes that arrive while the snapshot does. */
  main: Client | undefined;
  snapshot: Client | undefined;
  private handshakes: Handshake[] = [];
  private receivedBytes = 0;

  tick(): void {
    const { cluster, state, main, snapshot } = this;
    if (state === 'none' || (state === 'failed' && cluster.server.cron.isDue(RETRY_MS))) this.start();
    else if (snapshot && isSilentTooLong(cluster, snapshot.lastActiveMs))
      this.fail('RDB channel - Connection timeout');
    else if (state !== 'wait-stream-eof' || !main) return;
    else if (isSilentTooLong(cluster, main.lastActiveMs)) this.fail('Main channel - Connection timeout');
    else this.acknowledge();
  }

  start(): void {
    const { cluster, slots } = this;
    if (cluster.server.areWritesPaused || this.tasks.trimmer.isWaiting) return;
    const source = sourceOf(cluster, slots);
    if (typeof source === 'string') return this.cancel(source);
    if (source === cluster.myself) return this.cancel('slots owned by myself now');
    if (this.state === 'failed') this.retryCount++;
    if (source.id !== this.peerId)
      this.log(`source node changed: slots=${this.ranges}, new_source=${source.id}`);
    this.peerId = source.id;
    this.state = 'connecting';
    this.snapshotState = 'none';
    this.startedMs = cluster.nowMs;
    this.log(`started for slots: ${this.ranges}, source address: ${source.record.ip}:${source.record.port}`);
    this.tasks.trimmer.clearLeftovers(slots);
    cluster.keys.hide(this, slots);
    this.tellReplicas();
    tell(this, 'ordered');
    const main = this.dial('Main', source, () => this.introduce(main, source));
  }

  onClosed(client: Client): void {
    if (client === this.snapshot) this.fail('RDB channel - Connection is closed');
    else if (client === this.main) this.fail('Main channel - Connection is closed');
  }

  onSnapshotEnd(): void {
    const { cluster, snapshot, main } = this;
    const { server } = cluster;
    this.snapshot = undefined;
    this.snapshotState = 'completed';
    snapshot?.dismiss();
    server.log('RDB channel snapshot transfer completed for the import task.');
    server.log(`Starting to stream accumulated buffer for the import task (${this.receivedBytes} bytes)`);
    this.tasks.peakInputBytes = Math.max(this.tasks.peakInputBytes, this.receivedBytes);
    tell(this, 'loaded');
    this.state = 'wait-stream-eof';
    main?.stopWaiting();
    const stop = server.hooks.beforeReplies.on(() => {
      stop();
      if (!main || main !== this.main) return;
      server.log(
        `Successfully streamed accumulated buffer for the import task, applied offset: ${this.appliedBytes}`,
      );
      main.lastActiveMs = cluster.nowMs;
      this.acknowledge();
    });
    if (main) server.clients.continueLater(main);
  }

  onStreamEnd(): void {
    if (this.state !== 'wait-stream-eof') return this.fail(`Main channel - Unexpected STREAM-EOF`);
    this.cluster.server.log('CLUSTER SYNCSLOTS STREAM-EOF received when waiting for STREAM-EOF');
    this.log(`is ready to takeover slots: ${this.ranges}`);
    this.hangUp();
    takeSlots(this);
    this.complete();
  }

  protected abandon(): void {
    this.hangUp();
    this.tasks.trimmer.schedule(this.slots);
  }

  private get appliedBytes(): number {
    return this.receivedBytes - (this.main?.link?.parser.waitingBytes ?? 0);
  }

  private acknowledge(): void {
    send(this.main, syncSlots('ACK', this.state, this.appliedBytes));
  }

  private hangUp(): void {
    const clients = [this.main, this.snapshot];
    this.main = this.snapshot = undefined;
    for (const handshake of this.handshakes.splice(0)) handshake.close();
    for (const client of clients) client?.close();
    this.cluster.keys.hide(this, NO_SLOTS);
  }

  private dial(channel: Channel, source: Peer, onLoggedIn: () => void): Handshake {
    const { server } = this.cluster;
    const handshake = new Handshake(this.cluster, source, {
      onOpen: () => {
        if (channel === 'Main') this.state = 'auth-reply';
        else {
          this.snapshotState = 'auth-reply';
          server.log(
            `RDB channel connection to source node ${source.id} established, waiting for AUTH reply...`,
          );
        }
        this.ask(channel, handshake, 'AUTH', ['AUTH', INTERNAL_USER, this.cluster.secret], () => {
          const operation = channel === 'Main' ? 'syncslots' : 'syncslots rdb channel operation';
          server.log(`Source node replied to AUTH command, ${operation} can continue...`);
          onLoggedIn();
        });
      },
      onClose: (reason) => this.failHandshake(channel, SOCKET_ERRORS[reason]),
    });
    this.handshakes.push(handshake);
    return handshake;
  }

  private ask(
    channel: Channel,
    handshake: Handshake,
    name: Bytes,
    args: Bytes[],
    onAccepted: () => void,
  ): void {
    handshake.ask(args, (line) => {
      if (line.startsWith('+')) onAccepted();
      else this.failHandshake(channel, `Error reply to ${name} from the source: ${line}`);
    });
  }

  private failHandshake(channel: Channel, problem: Bytes): void {
    this.fail(`${channel} channel - Failed to sync with source node: ${problem}`);
  }

  private introduce(main: Handshake, source: Peer): void {
    const { server, myself } = this.cluster;
    this.state = 'handshake-reply';
    this.ask('Main', main, 'CLUSTER SYNCSLOTS CONF', syncSlots('CONF', 'NODE-ID', myself.id), () => {
      server.log('Source node replied to SYNCSLOTS CONF command, syncslots can continue...');
      this.state = 'syncslots-reply';
      this.ask(
        'Main',
        main,
        'CLUSTER SYNCSLOTS SYNC',
        syncSlots('SYNC', this.id, ...this.slots.flat()),
        () => {
          server.log('Source node replied to SYNCSLOTS SYNC, syncslots can continue...');
          this.accumulate(main);
          this.requestSnapshot(source);
        },
      );
    });
  }

  private accumulate(handshake: Handshake): void {
    const main = (this.main = this.adopt(handshake));
    main.startWaiting({ reason: 'migrate' });
    this.receivedBytes = 0;
    if (main.link) main.link.onInput = (bytes) => (this.receivedBytes += bytes.length);
  }

  private requestSnapshot(source: Peer): void {
    this.state = 'init-rdbchannel';
    this.snapshotState = 'connecting';
    const handshake = this.dial('RDB', source, () => {
      this.snapshotState = 'rdbchannel-reply';
      this.ask('RDB', handshake, 'CLUSTER SYNCSLOTS RDBCHANNEL', syncSlots('RDBCHANNEL', this.id), () => {
        this.cluster.server.log(
          'Source node replied to SLOTSSNAPSHOT, syncing slots snapshot can continue...',
        );
        this.state = 'accumulate-buffer';
        this.snapshotState = 'rdbchannel-transfer';
        this.snapshot = this.adopt(handshake);
        this.snapshot.link?.runCommands();
      });
    });
  }

  private adopt(handshake: Handshake): Client {
    this.handshakes = this.handshakes.filter((other) => other !== handshake);
    const client = handshake.adopt(this, 'o');
    client.isInternal = true;
    return client;
  }
}
