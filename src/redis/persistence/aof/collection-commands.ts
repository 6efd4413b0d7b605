import type { Bytes } from '../../../sim/bytes.ts';
import { formatDouble } from '../../protocol/doubles.ts';
import { type ConsumerGroup, inNameOrder } from '../../store/consumer-group.ts';
import { Hash } from '../../store/hash.ts';
import { List } from '../../store/list.ts';
import { MemberSet } from '../../store/member-set.ts';
import type { SortedSet } from '../../store/sorted-set.ts';
import { Stream } from '../../store/stream.ts';
import type { Container } from '../../store/value.ts';

const ELEMENTS_PER_COMMAND = 64;

export function collectionAsCommands(key: Bytes, value: Container): Bytes[][] {
  if (value instanceof List) return inBatches('RPUSH', key, value.slice(), 1);
  if (value instanceof MemberSet) return inBatches('SADD', key, value.members, 1);
  if (value instanceof Hash) return inBatches('HMSET', key, value.fieldsAndValues(), 2);
  if (value instanceof Stream) return streamCommands(key, value);
  const words: Bytes[] = [];
  (value as SortedSet).forEach((member, score) => words.push(formatDouble(score), member));
  return inBatches('ZADD', key, words, 2);
}

function inBatches(name: string, key: Bytes, words: readonly Bytes[], wordsPerElement: number): Bytes[][] {
  const size = ELEMENTS_PER_COMMAND * wordsPerElement;
  return Array.from({ length: Math.ceil(words.length / size) }, (_, at) => [
    name,
    key,
    ...words.slice(at * size, (at + 1) * size),
  ]);
}

function streamCommands(key: Bytes, stream: Stream): Bytes[][] {
  const { lastId, entriesAdded, maxDeletedId } = stream;
  const additions = stream.range().map(({ id, fields }) => ['XADD', key, String(id), ...fields]);
  // No command makes an empty stream, but one can add an entry and trim it away.
  if (additions.length === 0) additions.push(['XADD', key, 'MAXLEN', '0', '0-1', 'x', 'y']);
  return [
    ...additions,
    ['XSETID', key, lastId, 'ENTRIESADDED', entriesAdded, 'MAXDELETEDID', maxDeletedId].map(String),
    ...inNameOrder(stream.groups).flatMap((group) => groupCommands(key, group)),
  ];
}

function groupCommands(
  key: Bytes,
  { name: group, lastId, entriesRead, consumers }: ConsumerGroup,
): Bytes[][] {
  const claims = inNameOrder(consumers).flatMap(({ name, pending }) =>
    pending.size === 0
      ? [['XGROUP', 'CREATECONSUMER', key, group, name]]
      : pending.slice().map(({ id, deliveredMs, deliveryCount }) => {
          const history = ['TIME', deliveredMs, 'RETRYCOUNT', deliveryCount];
          return ['XCLAIM', key, group, name, 0, id, ...history, 'JUSTID', 'FORCE'].map(String);
        }),
  );
  return [['XGROUP', 'CREATE', key, group, lastId, 'ENTRIESREAD', entriesRead].map(String), ...claims];
}
