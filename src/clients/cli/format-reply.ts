import { plural } from '../../shared/counts.ts';
import { type Bytes, toText } from '../../sim/bytes.ts';
import { formatDouble } from '../../redis/protocol/doubles.ts';
import { quote } from '../../redis/protocol/quoting.ts';
import { isArray, type Reply } from '../../redis/protocol/reply.ts';

/** Their answers are text to read, so redis-cli prints them as they are. */
const PRINTED_RAW =
  /^\s*(info|lolwut|cluster\s+(nodes|info)|client\s+(list|info)|(memory|latency)\s+doctor|memory\s+malloc-stats|latency\s+graph|debug\s+htstats)\b/i;

/** How much of one reply is shown. */
const MOST_ITEMS = 2000;
const MOST_BYTES = 100_000;
const MOST_BYTES_OF_ONE_VALUE = 10_000;
const DEEPEST = 100;

/** A reply as redis-cli shows it in a terminal. A huge one is cut short, and says so. */
export function formatReply(reply: Reply, commandLine: string): string {
  const isRaw = typeof reply === 'string' && PRINTED_RAW.test(commandLine);
  return isRaw ? new Printer().text(reply) : new Printer().format(reply, 0);
}

/** As `--raw` prints it: no quotes, types or numbering. */
export function formatRaw(reply: Reply): string {
  if (typeof reply === 'string') return toText(reply);
  if (typeof reply === 'boolean') return `(${reply})`;
  if (typeof reply !== 'object') return `${reply}`;
  if (reply === null) return '';
  if (isArray(reply)) return reply.map(formatRaw).join('\n');
  switch (reply.kind) {
    case 'error':
      return `${toText(reply.message)}\n`;
    case 'double':
      return formatDouble(reply.value);
    case 'bigNumber':
      return reply.digits;
    case 'attributed':
      return formatRaw(reply.reply);
    case 'map':
      return reply.items
        .map((item, index) => (index % 2 ? ' ' : index ? '\n' : '') + formatRaw(item))
        .join('');
    default:
      return formatRaw('items' in reply ? reply.items : 'text' in reply ? reply.text : null);
  }
}

class Printer {
  private itemsLeft = MOST_ITEMS;
  private bytesLeft = MOST_BYTES;

  text(bytes: Bytes): string {
    return this.shortened(bytes, MOST_BYTES, (head) => toText(head).replaceAll('\r', '').trimEnd());
  }

  format(reply: Reply, depth: number): string {
    if (typeof reply === 'string') return this.shortened(reply, MOST_BYTES_OF_ONE_VALUE, quote);
    if (typeof reply === 'number' || typeof reply === 'bigint') return `(integer) ${reply}`;
    if (typeof reply === 'boolean') return `(${reply})`;
    if (reply === null) return '(nil)';
    if (isArray(reply)) return this.numbered(reply, ')', 'array', depth);
    switch (reply.kind) {
      case 'status':
      case 'verbatim':
        return this.text(reply.text);
      case 'encoded':
        return this.format(reply.bytes, depth);
      case 'error':
        return `(error) ${this.text(reply.message)}`;
      case 'double':
        return `(double) ${formatDouble(reply.value)}`;
      case 'bigNumber':
        return `(big number) ${reply.digits}`;
      case 'attributed':
        return this.format(reply.reply, depth);
      case 'nullArray':
        return '(nil)';
      case 'set':
        return this.numbered(reply.items, '~', 'set', depth);
      case 'map':
        return this.numbered(reply.items, '#', 'hash', depth);
      default:
        return this.numbered(reply.items, ')', 'array', depth);
    }
  }

  private shortened(bytes: Bytes, most: number, show: (head: Bytes) => string): string {
    this.bytesLeft -= Math.min(most, bytes.length);
    return bytes.length > most
      ? `${show(bytes.slice(0, most))} … (${bytes.length - most} more ${plural(bytes.length - most, 'byte')} not shown)`
      : show(bytes);
  }

  private numbered(items: readonly Reply[], marker: string, kind: string, depth: number): string {
    if (items.length === 0) return `(empty ${kind})`;
    const stride = kind === 'hash' ? 2 : 1;
    const count = items.length / stride;
    const width = String(count).length;
    const indent = `\n${' '.repeat(width + 2)}`;
    const rows: string[] = [];
    while (rows.length < count && this.itemsLeft-- > 0 && this.bytesLeft > 0 && depth < DEEPEST) {
      const at = rows.length * stride;
      const [first, value] = items.slice(at, at + stride).map((item) => this.format(item, depth + 1));
      const text = value === undefined ? first : `${first} => ${value.includes('\n') ? '\n' : ''}${value}`;
      rows.push(`${String(rows.length + 1).padStart(width)}${marker} ${text.replaceAll('\n', indent)}`);
    }
    if (rows.length < count) rows.push(`… (${count - rows.length} more of ${count} not shown)`);
    return rows.join('\n');
  }
}
