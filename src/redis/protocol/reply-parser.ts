import type { Bytes } from '../../sim/bytes.ts';
import { parseDouble } from './doubles.ts';
import { InputBuffer } from './input-buffer.ts';
import { parseInt64 } from './numbers.ts';
import {
  Attributed,
  BigNumber,
  Double,
  MapReply,
  NULL_ARRAY,
  OK,
  Push,
  type Reply,
  ReplyError,
  SetReply,
  Status,
  Verbatim,
} from './reply.ts';

/** An array, map, set, push or attribute whose items are still arriving. */
interface Aggregate {
  marker: string;
  count: number;
  items: Reply[];
}

const OPENED = Symbol('opened');

/** Reads RESP2 and RESP3 replies from bytes that arrive in any pieces. */
export class ReplyParser extends InputBuffer {
  /** The bytes are not RESP, and nothing more will be read. */
  isBroken = false;
  private readonly open: Aggregate[] = [];

  /** The next reply, or undefined when more bytes are needed. */
  next(): Reply | undefined {
    while (this.waitingBytes >= this.neededBytes && !this.isBroken) {
      let value = this.readItem();
      if (value === undefined) break;
      while (value !== OPENED) {
        if (this.open.length === 0) return value;
        const parent = this.open[this.open.length - 1];
        if (parent.items.push(value) < parent.count) break;
        this.open.pop();
        value = finish(parent);
      }
    }
    return undefined;
  }

  private readItem(): Reply | typeof OPENED | undefined {
    const { buffer, position } = this;
    this.neededBytes = 1;
    const lineEnd = buffer.indexOf('\r', position);
    if (lineEnd < 0 || lineEnd + 1 === buffer.length) return undefined;
    const marker = buffer[position];
    const line = buffer.slice(position + 1, lineEnd);
    if (marker === '$' || marker === '=' || marker === '!') return this.readBulk(marker, line, lineEnd + 2);
    this.position = lineEnd + 2;
    switch (marker) {
      case '+':
        return line === 'OK' ? OK : new Status(line);
      case ':':
        return parseInt64(line) ?? this.giveUp();
      case '-':
        return new ReplyError(line);
      case '_':
        return null;
      case '#':
        return line === 't';
      case ',':
        return new Double(parseDouble(line) ?? NaN);
      case '(':
        return new BigNumber(line);
      default:
        return this.openAggregate(marker, parseInt64(line));
    }
  }

  private readBulk(marker: string, line: Bytes, start: number): Reply | undefined {
    const length = parseInt64(line);
    if (typeof length !== 'number') return this.giveUp();
    if (length < 0) {
      this.position = start;
      return null;
    }
    if (start + length + 2 > this.buffer.length) {
      this.neededBytes = start + length + 2 - this.position;
      return undefined;
    }
    const bytes = this.buffer.slice(start, start + length);
    this.position = start + length + 2;
    if (marker === '$') return bytes;
    return marker === '!' ? new ReplyError(bytes) : new Verbatim(bytes.slice(4), bytes.slice(0, 3));
  }

  private openAggregate(marker: string, length: unknown): Reply | typeof OPENED | undefined {
    if (typeof length !== 'number' || !'*%~>|'.includes(marker)) return this.giveUp();
    if (length < 0) return NULL_ARRAY;
    const count = marker === '%' ? length * 2 : marker === '|' ? length * 2 + 1 : length;
    const aggregate: Aggregate = { marker, count, items: [] };
    if (count === 0) return finish(aggregate);
    this.open.push(aggregate);
    return OPENED;
  }

  private giveUp(): undefined {
    this.isBroken = true;
  }
}

function finish({ marker, items }: Aggregate): Reply {
  if (marker === '*') return items;
  if (marker === '%') return new MapReply(items);
  if (marker === '~') return new SetReply(items);
  return marker === '>' ? new Push(items) : new Attributed(items.slice(0, -1), items[items.length - 1]);
}
