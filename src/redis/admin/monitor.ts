import type { Bytes } from '../../sim/bytes.ts';
import { type Command, type CommandSpec, Flag } from '../commands/command.ts';
import { quote } from '../protocol/quoting.ts';
import { OK, type Reply, ReplyError, Status } from '../protocol/reply.ts';
import { replicaClient } from '../replication/refusals.ts';
import type { Client } from '../server/client.ts';
import { Cost } from '../server/cost.ts';
import type { Server } from '../server/server.ts';
import { withoutSecrets } from './secrets.ts';

/** MONITOR: connections that are told of every command. */
export class Monitors {
  private readonly watchers = new Set<Client>();
  /** A command that waits is shown when it starts to, and not again. */
  private readonly shown = new WeakSet<readonly Bytes[]>();

  constructor(private readonly server: Server) {
    const { hooks } = server;
    server.gates.set('monitor', replicaClient);
    hooks.commandCalled.on((client, command, args) => this.onCommand(client, command, args));
    hooks.commandWaits.on((client, command, args) => {
      this.onCommand(client, command, args);
      this.shown.add(args);
    });
    hooks.clientReset.on((client) => {
      client.isMonitor = false;
      this.watchers.delete(client);
    });
  }

  add(client: Client): void {
    client.isMonitor = true;
    this.watchers.add(client);
  }

  feed(client: Client, args: readonly Bytes[]): void {
    if (this.watchers.size === 0 || this.server.isLoading) return;
    const nowUs = this.server.host.wallUs();
    const time = `${Math.floor(nowUs / 1e6)}.${String(nowUs % 1e6).padStart(6, '0')}`;
    const source = client.link?.address ?? 'lua';
    const line = new Status(`${time} [${client.db.index} ${source}] ${args.map(quote).join(' ')}`);
    client.work(Cost.dispatch * this.watchers.size);
    for (const watcher of this.watchers) watcher.push(line);
  }

  private onCommand(client: Client, command: Command, args: Bytes[]): void {
    if (this.watchers.size === 0 || command.flags & (Flag.skip_monitor | Flag.admin) || this.shown.has(args))
      return;
    this.feed(client, withoutSecrets(command, args));
  }
}

function monitor(client: Client): Reply | undefined {
  if (client.mustNotWait) throw new ReplyError("ERR MONITOR isn't allowed for DENY BLOCKING client");
  if (client.isMonitor || client.kind === 'replica') return undefined;
  client.server.part(Monitors).add(client);
  return OK;
}

export const MONITOR: CommandSpec = {
  name: 'monitor',
  arity: 1,
  flags: 'admin noscript loading stale',
  syntax: '',
  summary: 'Streams every command that the server runs.',
  run: monitor,
};
