import type { Bytes } from '../../sim/bytes.ts';
import { integerArgument, rangedArgument } from '../commands/arguments.ts';
import { SYNTAX_ERROR } from '../commands/errors.ts';
import { Fork } from '../persistence/fork.ts';
import { parseInt64 } from '../protocol/numbers.ts';
import { splitWords } from '../protocol/quoting.ts';
import { OK, type Reply, ReplyError } from '../protocol/reply.ts';
import type { Client } from '../server/client.ts';
import type { Replica } from './replica.ts';
import { Replicas } from './replicas.ts';
import { Upstream } from './upstream.ts';

const LONGEST_HOST = 255;

/** ACK and GETACK travel on the replication link, and so get no reply. */
export function replconf(client: Client, args: Bytes[]): Reply | undefined {
  const { server } = client;
  if (args.length % 2 === 0) throw SYNTAX_ERROR;
  for (let index = 1; index < args.length; index += 2) {
    const option = args[index].toLowerCase();
    if (option === 'getack') return server.part(Upstream).link?.acknowledge();
    const replica = server.part(Replicas).recordOf(client);
    if (option === 'ack') return acknowledge(replica, args.slice(index + 1));
    configure(replica, args[index], args[index + 1]);
  }
  return OK;
}

function configure(replica: Replica, option: Bytes, value: Bytes): void {
  switch (option.toLowerCase()) {
    case 'listening-port':
      replica.port = integerArgument(value);
      return;
    case 'ip-address':
      if (value.length > LONGEST_HOST) {
        throw new ReplyError(
          `ERR REPLCONF ip-address provided by replica instance is too long: ${value.length} bytes`,
        );
      }
      replica.announcedIp = value;
      return;
    case 'capa':
      replica.takesEofMark ||= value.toLowerCase() === 'eof';
      replica.takesNewId ||= value.toLowerCase() === 'psync2';
      return;
    case 'rdb-only':
      replica.wantsOnlySnapshot = rangedArgument(value, 0, 1) === 1;
      return;
    case 'rdb-filter-only':
      return setFilters(replica, value);
    default:
      throw new ReplyError(`ERR Unrecognized REPLCONF option: ${option}`);
  }
}

function setFilters(replica: Replica, filterList: Bytes): void {
  const filters = splitWords(filterList);
  if (!filters) throw new ReplyError('ERR Missing rdb-filter-only values');
  replica.content = 'nothing';
  for (const filter of filters) {
    if (filter.toLowerCase() !== 'functions')
      throw new ReplyError(`ERR Unsupported rdb-filter-only option: ${filter}`);
    replica.content = 'functions';
  }
}

function acknowledge(replica: Replica, [offsetText, option, durableText]: Bytes[]): undefined {
  const offset = parseInt64(offsetText);
  if (offset === undefined || replica.client.kind !== 'replica') return;
  replica.acknowledgedOffset = Math.max(replica.acknowledgedOffset, Number(offset));
  if (option?.toLowerCase() === 'fack') {
    replica.durableOffset = Math.max(replica.durableOffset, Number(parseInt64(durableText) ?? 0));
  }
  // A quick replica can have loaded the snapshot before the cron has noticed that the child is done.
  if (replica.state === 'snapshotting') replica.client.server.part(Fork).reap();
  if (replica.state === 'online' && replica.link.output.isHeld) replica.releaseStream();
}
