import { type Bytes, detached, isTooLong } from '../../sim/bytes.ts';
import { formatDouble } from './doubles.ts';
import { isArray, type Reply, ReplyError } from './reply.ts';

export type Protocol = 2 | 3;

const BULK_HEADERS = Array.from({ length: 1024 }, (_, length) => ['$', length, '\r\n'].join(''));
const ARRAY_HEADERS = Array.from({ length: 32 }, (_, length) => ['*', length, '\r\n'].join(''));
/** Until it is copied flat, a string built with `+` takes several times its length. */
const ITEMS_PER_PIECE = 1024;
const LINE_BREAKS = /[\r\n]/g;

export const TOO_LARGE = new ReplyError(
  'ERR reply or value too large: Redscope holds under 512 MB in one piece',
);

export function encodeBulk(bytes: Bytes): Bytes {
  return (bytes.length < 1024 ? BULK_HEADERS[bytes.length] : `$${bytes.length}\r\n`) + bytes + '\r\n';
}

export function encodeCommand(args: readonly Bytes[]): Bytes {
  let encoded = args.length < 32 ? ARRAY_HEADERS[args.length] : `*${args.length}\r\n`;
  for (let index = 0; index < args.length; index++) encoded += encodeBulk(args[index]);
  return encoded;
}

/** For a whole reply to a command, which may be more than a string can hold. */
export function encodeOrRefuse(reply: Reply, protocol: Protocol): Bytes {
  try {
    return encodeReply(reply, protocol);
  } catch (error) {
    if (!isTooLong(error)) throw error;
    return encodeReply(TOO_LARGE, protocol);
  }
}

export function encodeReply(reply: Reply, protocol: Protocol): Bytes {
  if (typeof reply === 'string') return encodeBulk(reply);
  if (typeof reply === 'number' || typeof reply === 'bigint') return `:${reply}\r\n`;
  const isResp3 = protocol === 3;
  if (reply === null) return isResp3 ? '_\r\n' : '$-1\r\n';
  if (typeof reply === 'boolean') return isResp3 ? (reply ? '#t\r\n' : '#f\r\n') : `:${Number(reply)}\r\n`;
  if (isArray(reply)) return encodeItems('*', reply.length, reply, protocol);
  switch (reply.kind) {
    case 'status':
      return reply.encoded;
    case 'encoded':
      return reply.bytes;
    case 'error':
      return `-${reply.message.replace(LINE_BREAKS, ' ')}\r\n`;
    case 'double': {
      const text = reply.text ?? formatDouble(reply.value);
      return isResp3 ? `,${text}\r\n` : encodeBulk(text);
    }
    case 'nullArray':
      return isResp3 ? '_\r\n' : '*-1\r\n';
    case 'verbatim':
      return isResp3
        ? `=${reply.text.length + 4}\r\n${reply.format}:${reply.text}\r\n`
        : encodeBulk(reply.text);
    case 'bigNumber':
      return isResp3 ? `(${reply.digits}\r\n` : encodeBulk(reply.digits);
    case 'attributed': {
      const { attributes } = reply;
      const prefix = isResp3 ? encodeItems('|', attributes.length / 2, attributes, protocol) : '';
      return prefix + encodeReply(reply.reply, protocol);
    }
  }
  const { items } = reply;
  if (!isResp3) return encodeItems('*', items.length, items, protocol);
  if (reply.kind === 'pairs') return encodeItems('*', items.length / 2, items, protocol, true);
  if (reply.kind === 'map') return encodeItems('%', items.length / 2, items, protocol);
  return encodeItems(reply.kind === 'set' ? '~' : '>', items.length, items, protocol);
}

function encodeItems(
  marker: string,
  count: number,
  items: readonly Reply[],
  protocol: Protocol,
  isPaired = false,
): Bytes {
  let encoded = `${marker}${count}\r\n`;
  let piece = '';
  for (let index = 0; index < items.length; index++) {
    if (isPaired && index % 2 === 0) piece += '*2\r\n';
    piece += encodeReply(items[index], protocol);
    if (index % ITEMS_PER_PIECE < ITEMS_PER_PIECE - 1) continue;
    encoded += detached(piece);
    piece = '';
  }
  return encoded + piece;
}
