import type { Bytes } from '../../sim/bytes.ts';
import { type Command, Flag } from '../commands/command.ts';
import { NULL_ARRAY, type Reply, ReplyError } from '../protocol/reply.ts';
import type { Client, Transaction } from '../server/client.ts';
import { Execution } from './execution.ts';
import { Watches } from './watches.ts';

/** EXEC needs these if any queued command does. */
const NEEDED_BY_ANY = Flag.write | Flag.readonly | Flag.denyoom | Flag.may_replicate | Flag.no_async_loading;
/** EXEC has these only if every queued command does. */
const GRANTED_BY_ALL = Flag.loading | Flag.stale;

export class QueuedCommands implements Transaction {
  readonly queued: { command: Command; args: Bytes[] }[] = [];
  isAborted = false;

  constructor(private readonly client: Client) {}

  enqueue(command: Command, args: Bytes[]): void {
    if (!this.isAborted) this.queued.push({ command, args });
  }

  discard(): void {
    this.client.transaction = undefined;
    this.client.server.existingPart(Watches)?.clear(this.client);
  }
}

export function flagsOfExec(client: Client, _: unknown, ownFlags: number): number {
  let flags = ownFlags;
  for (const { command, args } of client.transaction?.queued ?? []) {
    const queuedFlags = command.spec.flagsFor?.(client, args, command.flags) ?? command.flags;
    flags = (flags | (queuedFlags & NEEDED_BY_ANY)) & (queuedFlags | ~GRANTED_BY_ALL);
  }
  return flags;
}

export function exec(client: Client): Reply | undefined {
  const { transaction, server } = client;
  if (!transaction) throw new ReplyError('ERR EXEC without MULTI');
  const isSpoiled = server.existingPart(Watches)?.isSpoiled(client);
  transaction.discard();
  if (transaction.isAborted)
    throw new ReplyError('EXECABORT Transaction discarded because of previous errors.');
  if (isSpoiled) return NULL_ARRAY;

  return new Execution(client, transaction.queued).start();
}
