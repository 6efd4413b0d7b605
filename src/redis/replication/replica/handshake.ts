import type { Bytes } from '../../../sim/bytes.ts';
import type { CloseReason, Socket, SocketHandler } from '../../../sim/host.ts';
import type { MasterAddress } from '../../config/compound-kinds.ts';
import type { ReplicationInfo } from '../../persistence/rdb/format.ts';
import { encodeCommand } from '../../protocol/encode.ts';
import { Cost } from '../../server/cost.ts';
import type { Server } from '../../server/server.ts';
import { ID_LENGTH } from '../stream/history.ts';
import type { SyncEvent } from '../sync-chart.ts';

/** The C library's words for each, which Redis logs. A clean close is no error to it. */
export const SOCKET_ERRORS: Record<CloseReason, string> = {
  closed: 'Success',
  reset: 'Connection reset by peer',
  refused: 'Connection refused',
  timeout: 'Connection timed out',
  unresolved: 'Invalid argument',
};

/** A master that wants a password still proves that it is alive. */
const SIGN_OF_LIFE = /^(\+|-NOAUTH|-NOPERM|-ERR operation not permitted)/;
const FULL_RESYNC = new RegExp(`^\\+FULLRESYNC (\\S{${ID_LENGTH}}) (-?\\d+)`);

/** One connection's talk with the master, from dialling to the answer to PSYNC. */
export class Handshake implements SocketHandler {
  readonly socket: Socket;
  lastHeardMs: number;
  /** Bytes not yet read as a line. After the last answer they belong to what follows. */
  unread: Bytes = '';
  /** What the answer to PSYNC named. A master that predates PSYNC names nothing. */
  masterId: string | undefined;
  masterOffset = -1;
  private readonly expected: ((line: Bytes) => void)[] = [];
  private stage: 'dialling' | 'greeting' | 'asking' = 'dialling';

  constructor(
    private readonly server: Server,
    { host, port }: MasterAddress,
    private readonly report: (event: SyncEvent) => void,
    /** PSYNC has been answered, or never will be. Returns whether to go on. */
    private readonly onVerdict: (isAccepted: boolean) => boolean,
  ) {
    server.host.work(Cost.accept);
    this.socket = server.host.connect(host, port, 'replication', this);
    this.lastHeardMs = server.host.wallMs();
  }

  ping(): void {
    this.stage = 'greeting';
    this.server.log('Non blocking connect for SYNC fired the event.');
    this.ask(['PING'], (line) => {
      if (!SIGN_OF_LIFE.test(line))
        return this.giveUp('pingRefused', `Error reply to PING from master: '${line}'`);
      this.server.log('Master replied to PING, replication can continue...');
      this.report('pong');
    });
  }

  introduce(): void {
    const { values } = this.server.config;
    if (values.masterauth !== '') {
      const user = values.masteruser === '' ? [] : [values.masteruser];
      this.ask(['AUTH', ...user, values.masterauth], (line) => {
        if (line.startsWith('-')) this.giveUp('passwordRefused', `Unable to AUTH to MASTER: ${line}`);
      });
    }
    this.announce(['listening-port', String(values['replica-announce-port'] || values.port)]);
    if (values['replica-announce-ip'] !== '') this.announce(['ip-address', values['replica-announce-ip']]);
    this.announce(['capa', 'eof', 'capa', 'psync2'], 'accepted');
  }

  askToSync(from: ReplicationInfo | undefined, isFailover: boolean): void {
    const request = from ? [from.id, String(from.offset + 1)] : ['?', '-1'];
    this.stage = 'asking';
    this.server.log(
      from
        ? `Trying a partial resynchronization (request ${request.join(':')}).`
        : 'Partial resynchronization not possible (no cached master)',
    );
    this.ask(['PSYNC', ...request, ...(isFailover ? ['FAILOVER'] : [])], (line) => this.readVerdict(line));
  }

  askWithoutPsync(): void {
    this.server.log('Retrying with SYNC...');
    this.socket.send('SYNC\r\n');
  }

  hangUp(): void {
    this.expected.length = 0;
    this.socket.close();
  }

  onOpen(): void {
    this.report('opened');
  }

  onData(bytes: Bytes): void {
    this.server.host.work(Cost.read);
    this.lastHeardMs = this.server.host.wallMs();
    this.unread += bytes;
    while (this.expected.length > 0) {
      const end = this.unread.indexOf('\n');
      if (end < 0) return;
      const line = this.unread.slice(0, end).replace(/\r$/, '');
      this.unread = this.unread.slice(end + 1);
      // The master sends blank lines while it holds back its answer to PSYNC.
      if (line !== '') this.expected.shift()?.(line);
    }
  }

  onClose(reason: CloseReason): void {
    const error = SOCKET_ERRORS[reason];
    if (this.stage === 'dialling')
      return this.giveUp('unreachable', `Error condition on socket for SYNC: ${error}`);
    this.server.warn(`Failed to read response from the server: ${error}`);
    if (this.stage === 'greeting')
      return this.giveUp('unreachable', 'Master did not respond to command during SYNC handshake');
    this.server.warn('Master did not reply to PSYNC, will try later');
    if (this.onVerdict(false)) this.report('unreachable');
  }

  private ask(args: readonly Bytes[], onLine: (line: Bytes) => void): void {
    this.server.host.work(Cost.write);
    this.expected.push(onLine);
    this.socket.send(encodeCommand(args));
  }

  private announce(option: readonly Bytes[], event?: SyncEvent): void {
    this.ask(['REPLCONF', ...option], (line) => {
      if (line.startsWith('-')) {
        this.server.log(`(Non critical) Master does not understand REPLCONF ${option[0]}: ${line}`);
      }
      if (event) this.report(event);
    });
  }

  private readVerdict(line: Bytes): void {
    const { server } = this;
    if (line.startsWith('+CONTINUE')) {
      server.report({ type: 'partialSyncAccepted' });
      this.masterId = line.split(' ')[1];
      if (this.onVerdict(true)) this.report('continue');
    } else if (line.startsWith('+FULLRESYNC')) {
      this.readFullResync(line);
      if (this.onVerdict(true)) this.report('fullResync');
    } else if (/^-(NOMASTERLINK|LOADING)/.test(line)) {
      server.log(`Master is currently unable to PSYNC but should be in the future: ${line}`);
      if (this.onVerdict(false)) this.report('notReady');
    } else {
      if (!line.startsWith('-ERR')) server.warn(`Unexpected reply to PSYNC from master: ${line}`);
      else server.log(`Master does not support PSYNC or is in error state (reply: ${line})`);
      if (this.onVerdict(false)) this.report('psyncRefused');
    }
  }

  private readFullResync(line: Bytes): void {
    const match = FULL_RESYNC.exec(line);
    if (!match) return this.server.warn('Master replied with wrong +FULLRESYNC syntax.');
    this.masterId = match[1];
    this.masterOffset = Number(match[2]);
    this.server.report({ type: 'fullSyncStarted', replicationId: this.masterId, offset: this.masterOffset });
  }

  private giveUp(event: SyncEvent, reason: string): void {
    this.server.warn(reason);
    this.report(event);
  }
}
