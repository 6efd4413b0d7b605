import { toText } from '../../sim/bytes.ts';
import { formatDouble } from './doubles.ts';
import { isArray, type Reply } from './reply.ts';

/** A reply as JSON can hold it. Integers past 2^53 are strings. */
export type PlainReply = string | number | null | { error: string } | PlainReply[];

/** Gives a reply from the parser the shape that it has in RESP2, with bytes as text. */
export function toPlain(reply: Reply, decode: (bytes: string) => string = toText): PlainReply {
  if (typeof reply === 'string') return decode(reply);
  if (typeof reply === 'bigint') return String(reply);
  if (typeof reply === 'number' || typeof reply === 'boolean') return Number(reply);
  if (reply === null) return null;
  if (isArray(reply)) return reply.map((item) => toPlain(item, decode));
  switch (reply.kind) {
    case 'status':
    case 'verbatim':
      return decode(reply.text);
    case 'encoded':
      return decode(reply.bytes);
    case 'error':
      return { error: decode(reply.message) };
    case 'double':
      return formatDouble(reply.value);
    case 'bigNumber':
      return reply.digits;
    case 'attributed':
      return toPlain(reply.reply, decode);
    case 'nullArray':
      return null;
    default:
      return toPlain(reply.items, decode);
  }
}
