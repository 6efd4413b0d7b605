import type { Bytes } from '../../../sim/bytes.ts';
import { encodeReply } from '../../protocol/encode.ts';
import {
  Attributed,
  BigNumber,
  Double,
  Encoded,
  MapReply,
  Push,
  type Reply,
  ReplyError,
  SetReply,
  Verbatim,
} from '../../protocol/reply.ts';
import type { Client } from '../../server/client.ts';

const SAMPLES = new Map<string, Reply>([
  ['string', 'Hello World'],
  ['integer', 12345],
  ['double', new Double(3.141)],
  ['bignum', new BigNumber('1234567999999999999999999999999999999')],
  ['null', null],
  ['array', [0, 1, 2]],
  ['set', new SetReply([0, 1, 2])],
  ['map', new MapReply([0, false, 1, true, 2, false])],
  ['attrib', new Attributed(['key-popularity', ['key:123', 90]], 'Some real reply following the attribute')],
  [
    'push',
    new Encoded(
      encodeReply(new Push(['server-cpu-usage', 42]), 3) +
        encodeReply('Some real reply following the push reply', 3),
    ),
  ],
  ['verbatim', new Verbatim('This is a verbatim\nstring')],
  ['true', true],
  ['false', false],
]);

export function protocolSample(client: Client, args: Bytes[]): Reply {
  const type = args[2].toLowerCase();
  if (type === 'push' && client.protocol === 2)
    throw new ReplyError('ERR RESP2 is not supported by this command');
  const sample = SAMPLES.get(type);
  if (sample !== undefined) return sample;
  throw new ReplyError(
    `ERR Wrong protocol type name. Please use one of the following: ${[...SAMPLES.keys()].join('|')}`,
  );
}
