import type { Bytes } from '../../../sim/bytes.ts';
import { OK, type Reply } from '../../protocol/reply.ts';
import type { Client } from '../../server/client.ts';
import type { Feature } from '../../server/feature.ts';
import { SYNTAX_ERROR } from '../errors.ts';
import { key } from '../key-specs.ts';
import { typeCheck } from '../typed-keys.ts';

const asString = typeCheck<Bytes>('string');

function get({ db }: Client, args: Bytes[]): Reply {
  return asString(db.read(args[1]))?.value ?? null;
}

function set({ db }: Client, args: Bytes[]): Reply {
  if (args.length > 3) throw SYNTAX_ERROR;
  db.changed(db.put(args[1], args[2]), 'string', 'set');
  return OK;
}

export const strings: Feature = {
  commands: [
    {
      group: 'string',
      commands: [
        {
          name: 'get',
          arity: 2,
          flags: 'readonly fast',
          categories: 'string',
          keys: [key(1, 'RO access')],
          syntax: 'key',
          summary: 'Reads a string.',
          run: get,
        },
        {
          name: 'set',
          arity: -3,
          flags: 'write denyoom',
          categories: 'string',
          keys: [key(1, 'RW access update variable_flags')],
          syntax: 'key value',
          summary: 'Stores a string, whatever the key held.',
          run: set,
        },
      ],
    },
  ],
};
