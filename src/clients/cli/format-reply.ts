import { toText } from '../../sim/bytes.ts';
import { formatDouble } from '../../redis/protocol/doubles.ts';
import { quote } from '../../redis/protocol/quoting.ts';
import { isArray, type Reply } from '../../redis/protocol/reply.ts';

/** Their answers are text to read, so redis-cli prints them as they are. */
const PRINTED_RAW =
  /^\s*(info|lolwut|cluster\s+(nodes|info)|client\s+(list|info)|(memory|latency)\s+doctor)\b/i;

/** A reply as redis-cli shows it in a terminal. */
export function formatReply(reply: Reply, commandLine: string): string {
  const isRaw = typeof reply === 'string' && PRINTED_RAW.test(commandLine);
  return isRaw ? toText(reply).replaceAll('\r', '').trimEnd() : format(reply);
}

function format(reply: Reply): string {
  if (typeof reply === 'string') return quote(reply);
  if (typeof reply === 'number' || typeof reply === 'bigint') return `(integer) ${reply}`;
  if (typeof reply === 'boolean') return `(${reply})`;
  if (reply === null) return '(nil)';
  if (isArray(reply)) return numbered(reply.map(format), ')', 'array');
  switch (reply.kind) {
    case 'status':
    case 'verbatim':
      return toText(reply.text);
    case 'encoded':
      return quote(reply.bytes);
    case 'error':
      return `(error) ${toText(reply.message)}`;
    case 'double':
      return `(double) ${formatDouble(reply.value)}`;
    case 'bigNumber':
      return `(big number) ${reply.digits}`;
    case 'attributed':
      return format(reply.reply);
    case 'nullArray':
      return '(nil)';
    case 'set':
      return numbered(reply.items.map(format), '~', 'set');
    case 'map': {
      const texts = reply.items.map(format);
      return numbered(
        texts.flatMap((text, index) => (index % 2 ? [] : `${text} => ${texts[index + 1]}`)),
        '#',
        'hash',
      );
    }
    default:
      return format(reply.items);
  }
}

function numbered(texts: readonly string[], marker: string, emptyKind: string): string {
  if (texts.length === 0) return `(empty ${emptyKind})`;
  const width = String(texts.length).length;
  const indent = `\n${' '.repeat(width + 2)}`;
  return texts
    .map((text, index) => `${String(index + 1).padStart(width)}${marker} ${text.replaceAll('\n', indent)}`)
    .join('\n');
}
