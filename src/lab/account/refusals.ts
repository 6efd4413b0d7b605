import type { PasswordSetting, Refusal } from '../../shared/obstacles.ts';
import { toText } from '../../sim/bytes.ts';
import type { Endpoint } from '../../sim/endpoint.ts';
import { Signal } from '../../sim/signal.ts';
import type { ReplyError } from '../../redis/protocol/reply.ts';
import type { Client } from '../../redis/server/client.ts';
import type { Run } from '../run.ts';
import type { RedisNode } from '../world/redis-node.ts';
import type { World } from '../world/world.ts';

const LONGEST_COMMAND = 40;
/** A sentinel works as well when these fail. If it needed the password, its next command is refused too. */
const NEEDLESS_TO_SENTINELS = /^(AUTH|SCRIPT|CLIENT SETNAME)\b/i;

/** Whom each server has refused, for a reason that lies in the settings of one or the other. */
export class Refusals {
  /** A master has turned its replica away. It is not said again at each retry. */
  readonly replicaRefused = new Signal<Refusal>();
  /** The first refusal of each asker, since the server last started. */
  private readonly byNode = new Map<RedisNode, Map<string, Refusal>>();
  /** The connections on which a password was sent and refused. */
  private readonly failedLogins = new WeakSet<Client>();
  private readonly world: World;

  constructor({ world, acted }: Run) {
    this.world = world;
    world.serverCreated.on((node, server) => {
      this.byNode.delete(node);
      for (const byAsker of this.byNode.values()) byAsker.delete(node.name);
      server.hooks.errorReplied.on((client, error) => this.note(node, client, error));
    });
    // The command may have put a password right. A refusal that still holds will be made again.
    acted.on((step) => ('run' in step || 'cli' in step) && this.forgetAllButRenamings());
  }

  get all(): Refusal[] {
    return [...this.byNode.values()].flatMap((byAsker) => [...byAsker.values()]);
  }

  of(node: RedisNode, asker: string): Refusal | undefined {
    return this.byNode.get(node)?.get(asker);
  }

  private note(node: RedisNode, client: Client, { code }: ReplyError): void {
    const kind = kindOf(client, code);
    if (kind === 'passwordRefused' && code !== 'NOAUTH') this.failedLogins.add(client);
    const asker = kind && (client.link?.socket as Endpoint | undefined)?.peer?.process.name;
    if (!kind || asker === undefined || this.of(node, asker)) return;
    const from = this.world.nodes.get(asker);
    if (from && isHarmless(kind, client.args.slice(0, 2).join(' '), from)) return;
    const pair = { asker, node: node.name };
    const name = client.lastCommand?.fullName.replace('|', ' ') ?? client.args[0] ?? '';
    const refusal: Refusal =
      kind === 'protectedMode'
        ? { kind, ...pair }
        : kind === 'passwordRefused'
          ? {
              kind,
              ...pair,
              setting: passwordSettingOf(from, node),
              sendsNone: !this.failedLogins.has(client),
            }
          : { kind, ...pair, command: toText(name.slice(0, LONGEST_COMMAND)).toUpperCase() };
    this.byNode.set(node, (this.byNode.get(node) ?? new Map<string, Refusal>()).set(asker, refusal));
    if (client.link?.socket.purpose === 'replication') this.replicaRefused.emit(refusal);
  }

  private forgetAllButRenamings(): void {
    for (const byAsker of this.byNode.values())
      for (const [asker, { kind }] of byAsker) if (kind !== 'commandRenamed') byAsker.delete(asker);
  }
}

function kindOf({ lastCommand, args, server }: Client, code: string): Refusal['kind'] | undefined {
  if (code === 'DENIED') return 'protectedMode';
  if (code === 'NOPERM') return 'commandDenied';
  if (code === 'WRONGPASS' || lastCommand?.fullName === 'auth') return 'passwordRefused';
  if (code === 'NOAUTH') return 'passwordRefused';
  const name = lastCommand ? undefined : args[0]?.toLowerCase();
  const isRenamed =
    name !== undefined &&
    !server.commands.byName.has(name) &&
    server.commands.all.some(({ fullName }) => fullName === name);
  return isRenamed ? 'commandRenamed' : undefined;
}

function isHarmless(kind: Refusal['kind'], words: string, asker: RedisNode): boolean {
  if (kind === 'protectedMode') return false;
  if (asker.isSentinel) return NEEDLESS_TO_SENTINELS.test(words);
  // A replica falls back on SYNC and can do without REPLCONF. It pings its master before it logs in.
  return kind === 'commandRenamed' ? /^(PSYNC|REPLCONF) /.test(words) : words === 'PING';
}

function passwordSettingOf(asker: RedisNode | undefined, node: RedisNode): PasswordSetting {
  if (!asker) return 'client';
  return !asker.isSentinel ? 'masterauth' : node.isSentinel ? 'sentinel-pass' : 'auth-pass';
}
