import type { Bytes } from '../../../sim/bytes.ts';
import { hashText } from '../../../sim/random.ts';
import { countArgument } from '../../commands/arguments.ts';
import type { Action } from '../../commands/command.ts';
import { NO_SUCH_KEY, subcommandSyntaxError } from '../../commands/errors.ts';
import { encodingOf, referenceCountOf } from '../../commands/keys/object.ts';
import { checkLength } from '../../commands/strings/access.ts';
import { dumpValue } from '../../persistence/rdb/payload.ts';
import { OK, type Reply, Status } from '../../protocol/reply.ts';
import { CAPACITY } from '../../server/capacity.ts';
import type { Client } from '../../server/client.ts';
import { Cost } from '../../server/cost.ts';
import { EMPTY_LISTPACK_BYTES, listpackEntryBytes } from '../../store/allocation.ts';
import { List } from '../../store/list.ts';
import { digestOfData, digestOfValue } from './digest.ts';

/** The least that a populated key takes, beside its prefix and padding. */
const POPULATED_KEY_BYTES = 72;
/** A dump has a type before the value, and a version and a checksum after. */
const DUMP_FRAME_BYTES = 11;

function populate(client: Client, args: Bytes[]): Reply {
  if (args.length > 5) throw subcommandSyntaxError(args);
  const { db, server } = client;
  const [, , countText, prefix = 'key', sizeText = '0'] = args;
  const [count, size] = [countArgument(countText), countArgument(sizeText)];
  checkLength(client, size, CAPACITY.stringBytes);
  server.capacity.require(client, count * (POPULATED_KEY_BYTES + prefix.length + size), count);
  // Every value shares this one run of zeros, so that large ones cost the page no memory.
  const zeros = '\0'.repeat(size);
  for (let index = 0; index < count; index++) {
    const key = [prefix, index].join(':');
    if (db.write(key)) continue;
    const text = ['value', index].join(':');
    db.add(key, size === 0 ? text : text.slice(0, size) + zeros.slice(text.length));
    db.modified(key, 0);
  }
  client.work(count * 2 * Cost.lookup);
  return OK;
}

function describeObject({ db, server }: Client, args: Bytes[]): Reply {
  const entry = db.keyspace.entries.get(args[2]);
  if (!entry) throw NO_SUCH_KEY;
  const { key, value, usage } = entry;
  const address = (0x7f0000000000 + (hashText(key, db.index) >>> 0) * 16).toString(16);
  const { 'list-max-listpack-size': fill, 'list-compress-depth': depth } = server.config.values;
  return new Status(
    `Value at:0x${address} refcount:${referenceCountOf(entry, server)} encoding:${encodingOf(value)} ` +
      `serializedlength:${dumpValue(server, value).length - DUMP_FRAME_BYTES} ` +
      `lru:${usage} lru_seconds_idle:${server.usage.idleSeconds(entry)}` +
      (value instanceof List && value.encoding === 'quicklist' ? describeNodes(value, fill, depth) : ''),
  );
}

function describeNodes(list: List, fill: number, depth: number): string {
  const nodeCount = list.byNode().length;
  const bytes = list
    .slice()
    .reduce((sum, each) => sum + listpackEntryBytes(each), nodeCount * EMPTY_LISTPACK_BYTES);
  return (
    ` ql_nodes:${nodeCount} ql_avg_node:${(list.length / nodeCount).toFixed(2)} ql_listpack_max:${fill} ` +
    `ql_compressed:${Number(depth > 0)} ql_uncompressed_size:${bytes}`
  );
}

function digest(client: Client): Reply {
  const { databases } = client.server;
  client.work(databases.reduce((sum, db) => sum + db.size, 0) * 5 * Cost.lookup);
  return new Status(digestOfData(databases));
}

export const keyActions: Action[] = [
  {
    name: 'populate',
    arity: -3,
    syntax: 'count [prefix] [size]',
    summary: 'Creates numbered string keys, and tells neither replicas nor the AOF.',
    run: populate,
  },
  { name: 'object', arity: 3, syntax: 'key', summary: 'Describes how a value is held.', run: describeObject },
  {
    name: 'digest',
    arity: 2,
    syntax: '',
    summary: 'Fingerprints all data, as real Redis would.',
    run: digest,
  },
  {
    name: 'digest-value',
    arity: -2,
    syntax: '[key [key ...]]',
    summary: "Fingerprints keys' values.",
    run: ({ db }, args) =>
      args.slice(2).map((key) => new Status(digestOfValue(db.keyspace.entries.get(key)))),
  },
];
