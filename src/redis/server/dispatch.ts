import { type Bytes, isTooLong } from '../../sim/bytes.ts';
import { type Command, Flag, type Handler } from '../commands/command.ts';
import { wrongArity } from '../commands/errors.ts';
import { TOO_LARGE } from '../protocol/encode.ts';
import { CountedError, isArray, type Reply, ReplyError, Status } from '../protocol/reply.ts';
import type { Client } from './client.ts';
import { Cost } from './cost.ts';
import { POSTPONED } from './gates.ts';

const QUEUED = new Status('QUEUED');
const NOT_IN_TRANSACTION = new ReplyError('ERR Command not allowed inside a transaction');

/** Takes one of a client's own commands from lookup to reply. */
export function dispatch(client: Client, args: Bytes[], command = client.server.commands.find(args)): void {
  const { server } = client;
  const outerClient = server.currentClient;
  server.currentClient = client;
  if (server.propagation.depth === 0) server.readClock();
  client.lastCommand = command;
  client.args = args;
  client.work(Cost.dispatch);

  const refusal = command ? admit(client, command, args) : server.commands.unknown(args);
  if (refusal === POSTPONED) {
    client.postpone();
  } else if (refusal || !command) {
    refuse(client, command, client.worded(refusal as ReplyError));
  } else if (client.transaction && !(command.flags & Flag.unqueued)) {
    client.transaction.enqueue(command, args);
    client.send(QUEUED);
  } else {
    client.isRunning = true;
    const reply = call(client, command, args);
    client.isRunning = false;
    if (reply !== undefined) client.send(reply);
  }
  server.currentClient = outerClient;
  if (!client.wait) client.finishCommand();
}

function admit(client: Client, command: Command, args: Bytes[]): ReplyError | typeof POSTPONED | undefined {
  if (!command.takes(args.length) || !command.run) return wrongArity(command.fullName);
  if (command.flags & Flag.protected) {
    const refusal = protectionOf(client, command);
    if (refusal) return refusal;
  }
  if (client.transaction && command.flags & Flag.no_multi) return NOT_IN_TRANSACTION;
  const flags = command.spec.flagsFor ? command.spec.flagsFor(client, args, command.flags) : command.flags;
  return client.server.gates.check(client, command, args, flags);
}

function protectionOf(client: Client, command: Command): ReplyError | undefined {
  const name = (command.parent ?? command).fullName === 'debug' ? 'debug' : 'module';
  const directive = `enable-${name}-command` as const;
  if (client.isAllowedBy(client.server.config.values[directive])) return undefined;
  return new ReplyError(
    `ERR ${name.toUpperCase()} command not allowed. If the ${directive} option is set to "local", you can ` +
      'run it from a local connection, otherwise you need to set this option in the configuration file, ' +
      'and then restart the server.',
  );
}

function refuse(client: Client, command: Command | undefined, refusal: ReplyError): void {
  let error = refusal;
  if (command) client.server.stats.ofCommand(command.id).rejectedCalls++;
  if (command?.fullName === 'exec') {
    client.transaction?.discard();
    // A redirect must reach the client as it is, or the client could not follow it.
    if (!/^(MOVED|ASK|REDIRECT|CROSSSLOT|TRYAGAIN|CLUSTERDOWN) /.test(refusal.message)) {
      error = new ReplyError(
        `EXECABORT Transaction discarded because of: ${refusal.message.replace(/^ERR /, '')}`,
      );
    }
  } else if (client.transaction) {
    client.transaction.isAborted = true;
  }
  client.server.stats.countError(error.code);
  client.server.hooks.errorReplied.emit(client, error);
  client.send(error);
}

/** Runs a command that has been admitted, with its costs, statistics and propagation. */
export function call(client: Client, command: Command, args: Bytes[]): Reply | undefined {
  const { server } = client;
  const { propagation } = server;
  const changesBefore = server.changeCount;
  const startNs = client.clockNs;
  propagation.enter();

  let reply: Reply | undefined;
  try {
    if (command.flags & Flag.denyoom) server.capacity.require(client);
    reply = (command.run as Handler)(client, args);
  } catch (error) {
    if (!(error instanceof ReplyError) && !isTooLong(error)) throw error;
    reply = error instanceof ReplyError ? error : TOO_LARGE;
  }
  if (reply instanceof ReplyError) reply = client.worded(reply);
  client.work(Cost.command + (args.length + itemCount(reply)) * Cost.element);

  const { replicatedAs: rewritten, audience } = client;
  client.replicatedAs = undefined;
  if (audience !== 'nobody') {
    if (rewritten) for (const effect of rewritten) propagation.add(client.db.index, effect, audience);
    else if (server.changeCount !== changesBefore) propagation.add(client.db.index, args, audience);
  }
  if (client.wait) server.hooks.commandWaits.emit(client, command, args);
  else record(client, command, args, reply, client.clockNs - startNs);
  propagation.leave(!(command.flags & Flag.touches_arbitrary_keys));
  return reply;
}

/** Counts a finished command. One that had to wait is counted when the wait ends. */
export function record(
  client: Client,
  command: Command,
  args: Bytes[],
  reply: Reply | undefined,
  durationNs: number,
): void {
  const { stats, hooks } = client.server;
  const commandStats = stats.ofCommand(command.id);
  stats.commandsProcessed++;
  client.commandCount++;
  if (!client.mustNotWait) stats.commandNs += durationNs;
  if (commandStats.calls++ === 0) stats.calledCommandCount++;
  commandStats.durationNs += durationNs;
  if (client.server.config.values['latency-tracking']) commandStats.latencies.add(durationNs);
  if (reply instanceof ReplyError) {
    commandStats.failedCalls++;
    if (!(reply instanceof CountedError)) stats.countError(reply.code);
    hooks.errorReplied.emit(client, reply);
  }
  hooks.commandCalled.emit(client, command, args, durationNs, reply);
}

function itemCount(reply: Reply | undefined): number {
  if (typeof reply !== 'object' || reply === null) return 0;
  return isArray(reply) ? reply.length : 'items' in reply ? reply.items.length : 0;
}
