import type { Command } from '../commands/command.ts';
import { ReplyError } from '../protocol/reply.ts';
import type { Client } from '../server/client.ts';
import { POSTPONED, type Verdict } from '../server/gates.ts';
import type { Server } from '../server/server.ts';
import type { Dialect, Interpreter } from './lua/interpreter.ts';
import type { Runtime, ServerLua } from './lua/runtime.ts';

/** The commands that compile something. Any other can only find what these have left. */
const NEEDING_LUA = new Set(['eval', 'eval_ro', 'script|load', 'function|load', 'function|restore']);

/** One world's copy of Lua. */
export class SharedRuntime {
  runtime: Runtime | undefined;
  problem = 'it was not asked for';
  private loading: Promise<void> | undefined;

  /** Never rejects: a failure leaves `problem`, and the next call tries again. */
  load(): Promise<void> {
    return (this.loading ??= import('./lua/runtime.ts')
      .then(async ({ Runtime }) => {
        this.runtime = await Runtime.load();
      })
      .catch((error: unknown) => {
        this.problem = String(error);
        this.loading = undefined;
      }));
  }
}

/**
 * Fetches Lua when a server first needs it, and holds that server's interpreters. Every server waits
 * once, even if Lua is there already, so that a run does not depend on what was loaded before.
 */
export class Engine {
  private lua: ServerLua | undefined;
  private readonly interpreters: Partial<Record<Dialect, Interpreter>> = {};
  private waiting: Client[] | undefined;
  private hasFailed = false;

  constructor(private readonly server: Server) {
    server.gates.set('scriptEngine', (client, command) => this.check(client, command));
  }

  /** Throws if Lua could not be loaded, after which the next command tries again. */
  get loaded(): ServerLua {
    if (this.lua) return this.lua;
    this.hasFailed = false;
    throw new ReplyError(`ERR Lua could not be loaded: ${this.server.host.shared(SharedRuntime).problem}`);
  }

  /** Whether the wait is over. If not, it is begun. */
  isReady(): boolean {
    if (this.lua || this.hasFailed) return true;
    if (!this.waiting) {
      const { host } = this.server;
      this.waiting = [];
      host.waitFor(host.shared(SharedRuntime).load(), () => this.onLoaded());
    }
    return false;
  }

  interpreter(dialect: Dialect): Interpreter {
    return (this.interpreters[dialect] ??= this.loaded.newInterpreter(dialect));
  }

  usedBytes(dialect: Dialect): number | undefined {
    return this.interpreters[dialect]?.usedBytes;
  }

  discard(dialect: Dialect): void {
    this.interpreters[dialect]?.close();
    this.interpreters[dialect] = undefined;
  }

  private check(client: Client, command: Command): Verdict {
    if (command.group !== 'scripting' || !NEEDING_LUA.has(command.fullName) || this.isReady())
      return undefined;
    this.waiting?.push(client);
    return POSTPONED;
  }

  private onLoaded(): void {
    const { server, waiting = [] } = this;
    this.waiting = undefined;
    this.lua = server.host.shared(SharedRuntime).runtime?.forServer(server);
    this.hasFailed = !this.lua;
    if (this.lua) {
      server.gates.set('scriptEngine', undefined);
      server.host.onEnded(() => (['eval', 'function'] as const).forEach((dialect) => this.discard(dialect)));
    }
    for (const client of waiting) client.resume();
  }
}
