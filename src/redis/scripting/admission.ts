import type { Bytes } from '../../sim/bytes.ts';
import { type Command, Flag } from '../commands/command.ts';
import { Eviction } from '../eviction/eviction.ts';
import { DiskErrors } from '../persistence/disk-errors.ts';
import { ReplyError } from '../protocol/reply.ts';
import type { Client } from '../server/client.ts';
import { askGate } from './invocation.ts';
import type { ScriptFlagName, ScriptFlags } from './shebang.ts';

/**
 * Throws if the script may not start. The gates have judged most of this already, but not for a
 * script inside EXEC, where an earlier command may have changed the answer.
 */
export function admitScript(caller: Client, command: Command, args: Bytes[], flags: ScriptFlags): void {
  const masterDown = askGate('masterDown', caller, command, args, 0);
  if (!flags) {
    if (masterDown) throw masterDown;
    return;
  }
  if (flags.has('no-cluster') && caller.server.mode === 'cluster') {
    throw new ReplyError("ERR Can not run script on cluster, 'no-cluster' flag is set.");
  }
  if (masterDown && !flags.has('allow-stale')) {
    throw new ReplyError(
      "MASTERDOWN Link with MASTER is down, replica-serve-stale-data is set to 'no' and 'allow-stale' " +
        'flag is not set on the script.',
    );
  }
  if (!flags.has('no-writes')) admitWriter(caller, command, args, flags);
}

function admitWriter(
  caller: Client,
  command: Command,
  args: Bytes[],
  flags: ReadonlySet<ScriptFlagName>,
): void {
  if (askGate('readOnly', caller, command, args, Flag.write)) {
    throw new ReplyError('READONLY Can not run script with write flag on readonly replica');
  }
  const { refusals } = caller.server.part(DiskErrors);
  if (refusals && !caller.isObeyed) throw refusals.script;
  if (command.flags & Flag.readonly) {
    throw new ReplyError('ERR Can not execute a script with write flag using *_ro command.');
  }
  const tooFewReplicas = askGate('minReplicas', caller, command, args, Flag.write);
  if (tooFewReplicas) throw tooFewReplicas;
  if (caller.server.part(Eviction).isOutOfMemory && !flags.has('allow-oom') && !caller.isObeyed) {
    throw new ReplyError(
      "OOM allow-oom flag is not set on the script, can not run it when used memory > 'maxmemory'",
    );
  }
}
