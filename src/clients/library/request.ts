import type { Bytes } from '../../sim/bytes.ts';
import type { Reply } from '../../redis/protocol/reply.ts';

export interface Address {
  readonly host: string;
  readonly port: number;
}

export function labelOf({ host, port }: Address): string {
  return `${host}:${port}`;
}

/** `unknown` is a write that was sent and never answered: it may or may not have happened. */
export type Outcome = 'ok' | 'failed' | 'unknown';

/** One command on its way, through all its attempts. */
export class Request {
  outcome: Outcome | undefined;
  /** The server's answer, or why there is none. */
  reply: Reply = null;
  /** Where the last attempt went. */
  address: Address | undefined;
  /** Where an observer has noted that attempt, or -1. */
  ticket = -1;
  attempts = 0;
  redirects = 0;
  /** The next attempt follows an ASK. */
  isAsking = false;
  /** When the current wait, for a connection or for a reply, runs out. */
  deadlineNs = Infinity;

  constructor(
    readonly args: readonly Bytes[],
    /** Decides which shard it goes to. */
    readonly key: Bytes,
    readonly isWrite: boolean,
    readonly startedNs: number,
    readonly onDone: (request: Request) => void,
  ) {}
}
