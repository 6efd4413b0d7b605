import type { Bytes } from '../../sim/bytes.ts';
import { Users } from '../acl/users.ts';
import { rangedArgument } from '../commands/arguments.ts';
import { SYNTAX_ERROR } from '../commands/errors.ts';
import { INT64_MAX } from '../protocol/numbers.ts';
import { OK, type Reply, ReplyError } from '../protocol/reply.ts';
import type { Client } from '../server/client.ts';
import { localAddressOf, typeArgument, typeOf } from './client-description.ts';

type Filter = (candidate: Client) => boolean;

export function clientKill(client: Client, args: Bytes[]): Reply {
  if (args.length === 3) {
    if (killAll(client, [filterFor(client, 'addr', args[2])]) === 0)
      throw new ReplyError('ERR No such client');
    return OK;
  }
  // A filter that is named twice counts once, with its last value.
  const filters = new Map([['skipme', filterFor(client, 'skipme', 'yes')]]);
  for (let index = 2; index < args.length; index += 2) {
    if (index + 1 === args.length) throw SYNTAX_ERROR;
    const name = args[index].toLowerCase();
    filters.set(name, filterFor(client, name, args[index + 1]));
  }
  return killAll(client, [...filters.values()]);
}

function killAll(client: Client, filters: Filter[]): number {
  const victims = [...client.server.clients.all.values()].filter((each) =>
    filters.every((takes) => takes(each)),
  );
  for (const victim of victims) victim.dismiss();
  return victims.length;
}

function filterFor(client: Client, name: string, value: Bytes): Filter {
  switch (name) {
    case 'id': {
      const id = rangedArgument(value, 1, INT64_MAX, 'client-id should be greater than 0');
      return (candidate) => candidate.id === id;
    }
    case 'type': {
      const type = typeArgument(value);
      return (candidate) => typeOf(candidate) === type;
    }
    case 'addr':
      return (candidate) => candidate.link?.address === value;
    case 'laddr':
      return (candidate) => localAddressOf(candidate) === value;
    case 'user':
      if (!client.server.part(Users).get(value)) throw new ReplyError(`ERR No such user '${value}'`);
      return (candidate) => candidate.userName === value;
    case 'skipme':
      if (!/^(yes|no)$/i.test(value)) throw SYNTAX_ERROR;
      return (candidate) => candidate !== client || value.toLowerCase() === 'no';
    default:
      throw SYNTAX_ERROR;
  }
}
