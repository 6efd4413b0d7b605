import type { Bytes } from '../../../sim/bytes.ts';
import { SECOND } from '../../../sim/time.ts';
import type { Action } from '../../commands/command.ts';
import { HELP } from '../../commands/help.ts';
import { encodeReply } from '../../protocol/encode.ts';
import { Encoded, OK, type Reply, ReplyError } from '../../protocol/reply.ts';
import type { Client } from '../../server/client.ts';
import { debugActions } from '../debug-actions.ts';
import { keyActions } from './keys.ts';
import { protocolSample } from './protocol-samples.ts';

const LONGEST_SLEEP_SECONDS = 86_400;

export const NO_EFFECT = 'Accepted, with no effect here.';
export const NO_MEANING = 'Has no meaning here, and says so.';
const WITHOUT_EFFECT = ['leak', 'quicklist-packed-threshold', 'replybuffer'];
const WITHOUT_MEANING = (
  'aof-flush-sleep client-eviction config-rewrite-force-all crash-and-recover htstats htstats-key listpack ' +
  'mallctl mallctl-str quicklist restart sdslen set-skip-checksum-validation ' +
  'stringmatch-test structsize'
).split(' ');

function sleep({ server }: Client, args: Bytes[]): Reply {
  const seconds = Math.min(LONGEST_SLEEP_SECONDS, parseFloat(args[2]));
  if (seconds > 0) server.host.stall(Math.round(seconds * SECOND));
  return OK;
}

function log({ server }: Client, args: Bytes[]): Reply {
  server.warn(`DEBUG LOG: ${args[2]}`);
  return OK;
}

function pauseCron({ server }: Client, args: Bytes[]): Reply {
  server.cron.isPaused = Boolean(parseInt(args[2], 10));
  return OK;
}

function crash(name: string, signal: number): Action {
  const run = ({ server }: Client): undefined => {
    server.warn('=== REDIS BUG REPORT START: Cut & paste starting from here ===');
    server.warn(`Redis ${server.profile.version} crashed by signal: ${signal}`);
    server.exit(128 + signal);
  };
  return { name, arity: -2, syntax: '', summary: 'Crashes this server.', run };
}

function refuse(_: Client, args: Bytes[]): Reply {
  return new ReplyError(
    `ERR DEBUG ${args[1].toUpperCase()} works on Redis's C internals, which Redscope does not have`,
  );
}

export const debugCommands = debugActions([
  {
    name: 'sleep',
    arity: 3,
    syntax: 'seconds',
    summary: 'Stops the whole server for up to a day.',
    run: sleep,
  },
  ...keyActions,
  {
    name: 'protocol',
    arity: 3,
    syntax: 'type',
    summary: 'Answers with a sample of a RESP type.',
    run: protocolSample,
  },
  {
    name: 'error',
    arity: 3,
    syntax: 'text',
    summary: 'Answers with this error.',
    run: (_, args) => new Encoded(encodeReply(new ReplyError(args[2]), 2)),
  },
  { name: 'log', arity: 3, syntax: 'message', summary: 'Writes to the log.', run: log },
  {
    name: 'pause-cron',
    arity: 3,
    syntax: '<0 | 1>',
    summary: 'With 1, stops all periodic work.',
    run: pauseCron,
  },
  crash('segfault', 11),
  ...['panic', 'assert', 'oom'].map((name) => crash(name, 6)),
  ...WITHOUT_EFFECT.map((name) => ({ name, arity: -3, syntax: '', summary: NO_EFFECT, run: () => OK })),
  ...WITHOUT_MEANING.map((name) => ({ name, arity: -2, syntax: '', summary: NO_MEANING, run: refuse })),
  HELP as Action,
]);
