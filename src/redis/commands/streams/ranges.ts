import type { Bytes } from '../../../sim/bytes.ts';
import { NULL_ARRAY, type Reply } from '../../protocol/reply.ts';
import type { Client } from '../../server/client.ts';
import { integerArgument } from '../arguments.ts';
import type { Handler } from '../command.ts';
import { SYNTAX_ERROR } from '../errors.ts';
import { asStream, entriesReply } from './access.ts';
import { endArgument, startArgument } from './ids.ts';

export function xlen({ db }: Client, args: Bytes[]): Reply {
  return asStream(db.read(args[1]))?.value.length ?? 0;
}

export function listRange(isReverse: boolean): Handler {
  return (client, args) => {
    const start = startArgument(args[isReverse ? 3 : 2]);
    const end = endArgument(args[isReverse ? 2 : 3]);
    let count = Infinity;
    for (let index = 4; index < args.length; index += 2) {
      if (index + 1 === args.length || args[index].toUpperCase() !== 'COUNT') throw SYNTAX_ERROR;
      count = integerArgument(args[index + 1]);
    }
    const stream = asStream(client.db.read(args[1]))?.value;
    if (!stream) return [];
    return count <= 0 ? NULL_ARRAY : entriesReply(client, stream.range(start, end, count, isReverse));
  };
}
