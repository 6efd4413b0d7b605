import { type Bytes, toText } from '../../sim/bytes.ts';
import { quote } from '../../redis/protocol/quoting.ts';
import { type Reply, ReplyError } from '../../redis/protocol/reply.ts';
import type { Link } from './link.ts';
import { Failure, type Program } from '../program.ts';
import type { Shell } from './shell.ts';

const DEFAULT_COUNT = 10;

export function orFail(reply: Reply, label: string): Reply {
  if (reply instanceof ReplyError) throw new Failure(`${label}: ${toText(reply.message)}`);
  return reply;
}

/** Hands over each batch of keys, and sleeps for `-i` after every so many. */
export function* scanKeys(
  shell: Shell,
  link: Link,
  batchesPerPause: number,
  take: (keys: Bytes[]) => Program | void,
): Program {
  const { options } = shell;
  const pattern = options.text('--pattern');
  const filters = [
    ...(pattern === undefined ? [] : ['MATCH', pattern]),
    'COUNT',
    `${options.number('--count') ?? DEFAULT_COUNT}`,
  ];
  for (let cursor = '0', batches = 1; ; batches++) {
    const [next, keys] = orFail(yield* link.call(['SCAN', cursor, ...filters]), 'SCAN error') as [
      Bytes,
      Bytes[],
    ];
    yield* take(keys) ?? [];
    if ((cursor = next) === '0') return;
    if (options.has('-i') && batches % batchesPerPause === 0)
      yield* shell.sleep(1000 * Number(options.number('-i')));
  }
}

export function* listKeys(shell: Shell): Program {
  const show = shell.options.has('--raw') ? toText : quote;
  yield* scanKeys(shell, yield* shell.connect(), 1, (keys) => keys.forEach((key) => shell.print(show(key))));
}
