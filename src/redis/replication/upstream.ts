import { initialTransition, transition } from 'xstate';
import type { Socket } from '../../sim/host.ts';
import { Signal } from '../../sim/signal.ts';
import type { MasterAddress } from '../config/compound-kinds.ts';
import { Aof } from '../persistence/aof/aof.ts';
import type { Server } from '../server/server.ts';
import { Activity, type SyncKind } from './activity.ts';
import { Download } from './download.ts';
import { Handshake, SOCKET_ERRORS } from './handshake.ts';
import { History } from './history.ts';
import { MasterLink } from './master-link.ts';
import { Replicas } from './replicas.ts';
import { type SyncAction, syncChart, type SyncEvent, type SyncState } from './sync-chart.ts';
import { hasTimedOut } from './timeout.ts';

const [AT_REST] = initialTransition(syncChart);

/** A replica's side of replication: it runs the sync chart and does what the chart says. */
export class Upstream {
  /** A command from the master has been applied. */
  readonly applied = new Signal();
  state: SyncState = 'master';
  handshake: Handshake | undefined;
  download: Download | undefined;
  link: MasterLink | undefined;
  /** Undefined while the link is up, and if it has not been up since the server became a replica. */
  downSinceMs: number | undefined;
  lastSyncKind: SyncKind | undefined;
  /** Set by FAILOVER: PSYNC is to ask the master to take over, and this hears whether it did. */
  onTakeover: ((isAccepted: boolean) => void) | undefined;
  private snapshot = AT_REST;
  private loadedDbIndex = 0;
  private readonly history: History;

  constructor(private readonly server: Server) {
    this.history = server.part(History);
  }

  /** No actor stands in between, since it would catch a fault in an action and carry on. */
  send(type: SyncEvent): void {
    const [snapshot, actions] = transition(syncChart, this.snapshot, { type });
    this.snapshot = snapshot;
    this.state = snapshot.value;
    this.server.part(Activity).changed.emit();
    for (const action of actions) this.perform(action.type as SyncAction);
  }

  /** Sends an event that makes it dial, and says so. */
  connect(event: 'follow' | 'retry'): void {
    this.server.log(`Connecting to MASTER ${this.masterName}`);
    this.send(event);
  }

  everySecond(): void {
    const { server, handshake, download, link } = this;
    if (handshake && hasTimedOut(server, handshake.lastHeardMs) && !download) {
      server.warn('Timeout connecting to the MASTER...');
      this.report('lost');
    } else if (download && hasTimedOut(server, download.lastHeardMs)) {
      server.warn(
        'Timeout receiving bulk data from MASTER... If the problem persists try to set the ' +
          "'repl-timeout' parameter in redis.conf to a larger value.",
      );
      this.report('lost');
    } else if (link && hasTimedOut(server, link.client.lastActiveMs)) {
      server.warn('MASTER timeout: no data nor PING received...');
      link.client.close();
    }
    if (this.state === 'waiting') this.connect('retry');
    if (this.link && !this.link.isLegacy) this.link.acknowledge();
  }

  /** Closes the link, if it is up, without dialling again. */
  dropLink(): void {
    const { link } = this;
    this.link = undefined;
    link?.client.close();
  }

  private get masterName(): string {
    const { host, port } = this.server.config.values.replicaof as MasterAddress;
    return `${host}:${port}`;
  }

  private readonly report = (event: SyncEvent): void => {
    if (event === 'lost') this.server.log(`Reconnecting to MASTER ${this.masterName} after failure`);
    this.send(event);
  };

  private perform(action: SyncAction): void {
    const handshake = this.handshake as Handshake;
    switch (action) {
      case 'hangUp':
        return this.hangUp();
      case 'dial':
        return this.dial();
      case 'ping':
        return handshake.ping();
      case 'introduce':
        return handshake.introduce();
      case 'askToSync':
        return handshake.askToSync(this.history.resumePoint, this.onTakeover !== undefined);
      case 'resume':
        return this.resume(handshake);
      case 'download':
        this.download = new Download(this.server, handshake.socket, handshake.masterId, this.report);
        return this.download.onData(handshake.unread);
      case 'load':
        return this.download?.installation.finish((dbIndex) => {
          this.loadedDbIndex = dbIndex;
          this.send('loaded');
        });
      case 'begin':
        return this.begin(handshake, this.download as Download);
    }
  }

  private hangUp(): void {
    this.handshake?.hangUp();
    this.download?.installation.cancel();
    this.handshake = this.download = undefined;
  }

  private dial(): void {
    const { server } = this;
    const master = server.config.values.replicaof as MasterAddress;
    if (server.host.resolve(master.host) === undefined) {
      server.warn(`Unable to connect to MASTER: ${SOCKET_ERRORS.unresolved}`);
      return this.send('refused');
    }
    this.handshake = new Handshake(server, master, this.report, (isAccepted) => {
      this.onTakeover?.(isAccepted);
      return this.state !== 'master';
    });
    server.log('MASTER <-> REPLICA sync started');
  }

  private resume({ socket, masterId, unread }: Handshake): void {
    const { server, history } = this;
    if (masterId !== undefined && masterId !== history.resumePoint?.id) {
      server.log(`Master replication ID changed to ${masterId}`);
      history.fork(masterId);
      // They learn of the new id only by syncing again.
      server.part(Replicas).disconnectAll();
    }
    const link = this.openLink(socket, history.resumePoint?.dbIndex ?? 0, 'partial');
    server.log('MASTER <-> REPLICA sync: Master accepted a Partial Resynchronization.');
    link.start(unread);
  }

  private begin({ socket, masterId, masterOffset }: Handshake, download: Download): void {
    const { server, history } = this;
    history.offset = masterOffset;
    history.restart(masterId);
    const link = this.openLink(socket, this.loadedDbIndex, 'full');
    link.isLegacy = masterId === undefined;
    server.report({ type: 'fullSyncFinished' });
    if (download.isMarked) link.acknowledge();
    server.part(Aof).startIfEnabled();
    socket.resumeReading();
    link.start(download.unread);
  }

  private openLink(socket: Socket, dbIndex: number, kind: SyncKind): MasterLink {
    const link: MasterLink = new MasterLink(this.server, socket, dbIndex, {
      onApplied: () => this.applied.emit(),
      onClosed: () => this.onLinkClosed(link),
    });
    this.link = link;
    this.lastSyncKind = kind;
    this.handshake = this.download = this.downSinceMs = this.history.resumePoint = undefined;
    // A replica keeps a backlog too, for the day that it is promoted.
    this.history.keepBacklog();
    return link;
  }

  private onLinkClosed(link: MasterLink): void {
    const { server } = this;
    server.log('Connection with master lost.');
    server.log('Caching the disconnected master state.');
    this.history.rememberMaster(link.client.db.index);
    this.downSinceMs = server.host.wallMs();
    if (this.link !== link) return;
    this.link = undefined;
    server.log(`Reconnecting to MASTER ${this.masterName}`);
    this.send('lost');
  }
}
