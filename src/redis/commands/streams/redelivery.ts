import type { Bytes } from '../../../sim/bytes.ts';
import { upToZero } from '../../protocol/c-string.ts';
import { addInt64, INT32_MAX, type Int64, INT64_MAX } from '../../protocol/numbers.ts';
import { type Reply, ReplyError } from '../../protocol/reply.ts';
import type { Client } from '../../server/client.ts';
import { Cost } from '../../server/cost.ts';
import type { PendingEntry } from '../../store/consumer-group.ts';
import type { StreamEntry } from '../../store/stream-node.ts';
import { int64Argument, integerArgument, rangedArgument } from '../arguments.ts';
import type { CommandSpec } from '../command.ts';
import { amended, asStream, wakeReaders } from './access.ts';
import { countDelivery, noKeyOrGroup } from './acting-consumer.ts';
import { UPDATE } from './feature.ts';
import { idArgument } from './ids.ts';
import type { IdleClaims } from './rules.ts';
import { syntaxError } from './trimming.ts';

// How an entry that one consumer did not finish gets to another: it is given back with XNACK, or it
// lies idle, and XREADGROUP CLAIM hands it out again.

/** What each mode of XNACK makes of the delivery count. */
const MODES = new Map<string, (count: Int64) => Int64>([
  ['SILENT', (count) => (count > 0 ? (addInt64(count, -1) ?? 0) : 0)],
  ['FAIL', (count) => count],
  ['FATAL', () => INT64_MAX],
]);

interface Terms {
  idTexts: Bytes[];
  retryCount: Int64 | undefined;
  isForced: boolean;
}

function readTerms(args: Bytes[]): Terms {
  const terms: Terms = { idTexts: [], retryCount: undefined, isForced: false };
  for (let index = 4; index < args.length;) {
    const option = args[index++];
    const word = option.toUpperCase();
    if (word === 'FORCE') {
      terms.isForced = true;
    } else if (word === 'IDS' && index < args.length) {
      const count = rangedArgument(args[index++], 1, INT32_MAX, 'numids must be a positive integer');
      if (index + count > args.length) throw new ReplyError("ERR number of IDs doesn't match numids");
      terms.idTexts = args.slice(index, (index += count));
    } else if (word === 'RETRYCOUNT' && index < args.length) {
      terms.retryCount = int64Argument(args[index++]);
      if (terms.retryCount < 0) throw new ReplyError('ERR Invalid RETRYCOUNT value, must be >= 0');
    } else {
      throw new ReplyError(`ERR Unrecognized XNACK option '${upToZero(option)}'`);
    }
  }
  if (terms.idTexts.length === 0) throw syntaxError('expected IDS keyword');
  return terms;
}

function xnack(client: Client, args: Bytes[]): Reply {
  const stream = asStream(client.db.write(args[1]));
  const group = stream?.value.groups.get(args[2]);
  if (!stream || !group) throw noKeyOrGroup(args[1], args[2]);
  const recount = MODES.get(args[3].toUpperCase());
  if (!recount) throw new ReplyError('ERR mode must be SILENT, FAIL, or FATAL');
  const { idTexts, retryCount, isForced } = readTerms(args);
  let count = 0;
  for (const id of idTexts.map((text) => idArgument(text))) {
    let pending = group.pending.get(id);
    client.work(2 * Cost.lookup);
    if (pending) group.reassign(pending, group.nobody, 0);
    else if (isForced && stream.value.get(id)) pending = group.addPending(id, group.nobody, 0, 0);
    else continue;
    pending.deliveryCount = retryCount ?? recount(pending.deliveryCount);
    count++;
  }
  amended(client, stream, undefined, count);
  if (count > 0) wakeReaders(client, stream.key);
  return count;
}

export const xnackCommand: CommandSpec = {
  ...UPDATE,
  name: 'xnack',
  arity: -7,
  syntax: 'key group <SILENT | FAIL | FATAL> IDS numids id [id ...] [RETRYCOUNT count] [FORCE]',
  summary: 'Gives delivered entries back, so that any consumer can claim them at once.',
  run: xnack,
};

export const IDLE_CLAIMS: IdleClaims = {
  leastIdleArgument(arg) {
    const ms = integerArgument(arg, 'min-idle-time is not an integer or out of range');
    if (ms < 0) throw new ReplyError('ERR min-idle-time must be a positive integer');
    return ms;
  },

  claim(client, acting, leastIdleMs, count) {
    const { nowMs } = client.server;
    const queue = acting.group.byIdleTime;
    const idleCount = queue.countLeading(({ deliveredMs }) => nowMs - deliveredMs >= leastIdleMs);
    const idle: [PendingEntry, StreamEntry][] = [];
    // An entry that has been deleted is passed over, and stays pending.
    for (let start = 0; start < idleCount && idle.length < count;) {
      const end = Math.min(idleCount, start + count - idle.length);
      queue.walk(start, end, false, (pending) => {
        const entry = acting.stream.value.get(pending.id);
        if (entry) idle.push([pending, entry]);
      });
      client.work((end - start) * Cost.lookup);
      start = end;
    }
    return idle.map(([pending, { id, fields }]) => {
      const reply = [id.toString(), fields, nowMs - pending.deliveredMs, pending.deliveryCount];
      countDelivery(acting.take(id, pending, nowMs));
      acting.replicateClaim(pending);
      return reply;
    });
  },

  waitMs({ server: { nowMs } }, { byIdleTime }, leastIdleMs) {
    // Any that are idle already have been deleted, or the read would have got them.
    const idleCount = byIdleTime.countLeading(({ deliveredMs }) => nowMs - deliveredMs >= leastIdleMs);
    let waitMs = Infinity;
    byIdleTime.walk(idleCount, Math.min(idleCount + 1, byIdleTime.size), false, ({ deliveredMs }) => {
      waitMs = deliveredMs + leastIdleMs - nowMs;
    });
    return waitMs;
  },
};
