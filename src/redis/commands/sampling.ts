import type { Bytes } from '../../sim/bytes.ts';
import type { Random } from '../../sim/random.ts';
import { INT64_MAX } from '../protocol/numbers.ts';
import { Pairs, type Reply, ReplyError } from '../protocol/reply.ts';
import { CAPACITY, refusal } from '../server/capacity.ts';
import type { Client } from '../server/client.ts';
import { Cost } from '../server/cost.ts';
import { int64Argument, rangedArgument } from './arguments.ts';
import { SYNTAX_ERROR } from './errors.ts';
import type { Elements } from './scanning.ts';

const OUT_OF_RANGE = new ReplyError('ERR value is out of range');
const TOO_MANY_PICKS = refusal(`${CAPACITY.repeatedPicks} picks in one reply`);

/** The stream that commands draw random elements and keys from. */
export function picker({ server }: Client): Random {
  return server.host.random('picks');
}

/** `count` different indexes below `size`, in time linear in `count`. */
function distinctIndexes(random: Random, size: number, count: number): number[] {
  // A shuffle that stops early, with only the moved places written down.
  const moved = new Map<number, number>();
  return Array.from({ length: count }, (_, place) => {
    const other = place + random.below(size - place);
    const picked = moved.get(other) ?? other;
    moved.set(other, moved.get(place) ?? place);
    return picked;
  });
}

/**
 * HRANDFIELD, SRANDMEMBER and ZRANDMEMBER: `key [count [valuesWord]]`. A negative count may repeat
 * elements. `lookUp` checks the key's type, and gives nothing if it is absent.
 */
export function sampleCollection(
  client: Client,
  args: Bytes[],
  valuesWord: 'WITHVALUES' | 'WITHSCORES' | undefined,
  lookUp: () => Elements | undefined,
): Reply | undefined {
  if (args.length === 2) {
    const elements = lookUp();
    return elements ? picker(client).pick(elements.names) : null;
  }
  if (!valuesWord && args.length > 3) throw SYNTAX_ERROR;
  const count = rangedArgument(args[2], -INT64_MAX, INT64_MAX);
  const withValues = args.length > 3;
  if (withValues) {
    if (args.length > 4 || args[3].toUpperCase() !== valuesWord) throw SYNTAX_ERROR;
    const exact = int64Argument(args[2]);
    if (exact < -INT64_MAX / 2n || exact > INT64_MAX / 2n) throw OUT_OF_RANGE;
  }
  const elements = lookUp();
  if (!elements) return [];
  if (-count > CAPACITY.repeatedPicks) return refuseEndlessReply(client);
  const { names, valueAt } = elements;
  const indexes = chooseIndexes(picker(client), elements, count);
  if (!elements.isCompact) client.work(indexes.length * Cost.lookup);
  if (!withValues || !valueAt) return indexes.map((index) => names[index]);
  return new Pairs(indexes.flatMap((index) => [names[index], valueAt(index)]));
}

function chooseIndexes(random: Random, { names, isCompact }: Elements, count: number): number[] {
  if (count < 0) return Array.from({ length: -count }, () => random.below(names.length));
  if (count >= names.length) return names.map((_, index) => index);
  const indexes = distinctIndexes(random, names.length, count);
  return isCompact ? indexes.sort((a, b) => a - b) : indexes;
}

/** Redis would write until the client's output limit closed it, or with no limit until memory ran out. */
function refuseEndlessReply(client: Client): undefined {
  const { clients, config } = client.server;
  if (!client.link || config.values['client-output-buffer-limit'].normal.hardBytes === 0)
    throw TOO_MANY_PICKS;
  clients.closeLater(client);
}
