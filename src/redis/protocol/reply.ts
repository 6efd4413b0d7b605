import type { Bytes } from '../../sim/bytes.ts';

/**
 * What a command answers, whatever the protocol version: handlers return these, the encoder writes
 * them, and the reply parser reads them back. A string is a bulk string, a number or a bigint is an
 * integer, and null is the null bulk string.
 */
export type Reply =
  | Bytes
  | number
  | bigint
  | boolean
  | null
  | readonly Reply[]
  | Status
  | ReplyError
  | Double
  | MapReply
  | SetReply
  | Pairs
  | Push
  | Verbatim
  | BigNumber
  | Attributed
  | Encoded
  | NullArray;

export class Status {
  readonly kind = 'status';
  readonly encoded: Bytes;

  constructor(readonly text: Bytes) {
    this.encoded = `+${text}\r\n`;
  }
}

/** Return it or throw it. The message starts with its code: `ERR`, `WRONGTYPE`, `MOVED`… */
export class ReplyError extends Error {
  readonly kind = 'error';

  constructor(message: Bytes) {
    // It is an answer and not a fault, and a stack trace would cost more than the command.
    const { stackTraceLimit } = Error;
    Error.stackTraceLimit = 0;
    super(message);
    Error.stackTraceLimit = stackTraceLimit;
  }

  get code(): string {
    return this.message.split(' ', 1)[0];
  }
}

/** An error that a script passes on, which INFO counted when the script's own command gave it. */
export class CountedError extends ReplyError {}

/** A bulk string in RESP2. */
export class Double {
  readonly kind = 'double';
  constructor(
    readonly value: number,
    /** For the few commands that spell it in a way of their own. */
    readonly text?: Bytes,
  ) {}
}

/** Keys and values in turn. An array in RESP2. */
export class MapReply {
  readonly kind = 'map';
  constructor(readonly items: readonly Reply[]) {}

  static of(...parts: Record<string, Reply>[]): MapReply {
    const items: Reply[] = [];
    for (const fields of parts) for (const name in fields) items.push(name, fields[name]);
    return new MapReply(items);
  }
}

/** An array in RESP2. */
export class SetReply {
  readonly kind = 'set';
  constructor(readonly items: readonly Reply[]) {}
}

/** Items two by two: flat in RESP2, an array of two-item arrays in RESP3. */
export class Pairs {
  readonly kind = 'pairs';
  constructor(readonly items: readonly Reply[]) {}
}

/** Data that nobody asked for just now. An array in RESP2. */
export class Push {
  readonly kind = 'push';
  constructor(readonly items: readonly Reply[]) {}
}

/** Text to show as it is. A bulk string in RESP2. */
export class Verbatim {
  readonly kind = 'verbatim';
  constructor(
    readonly text: Bytes,
    readonly format: Bytes = 'txt',
  ) {}
}

/** A bulk string in RESP2. */
export class BigNumber {
  readonly kind = 'bigNumber';
  constructor(readonly digits: Bytes) {}
}

/** RESP2 has no attributes and sends the reply alone. */
export class Attributed {
  readonly kind = 'attributed';
  constructor(
    readonly attributes: readonly Reply[],
    readonly reply: Reply,
  ) {}
}

/** Bytes that are RESP already, in the client's version: SUBSCRIBE's several replies, or EXEC's. */
export class Encoded {
  readonly kind = 'encoded';
  constructor(readonly bytes: Bytes) {}
}

export interface NullArray {
  readonly kind: 'nullArray';
}

export const NULL_ARRAY: NullArray = { kind: 'nullArray' };
export const OK = new Status('OK');

export function isArray(reply: Reply | undefined): reply is readonly Reply[] {
  return Array.isArray(reply);
}
