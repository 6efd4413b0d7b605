import { type Reply, ReplyError } from '../../redis/protocol/reply.ts';
import type { Address } from './request.ts';

export interface Redirect {
  code: 'MOVED' | 'ASK';
  slot: number;
  address: Address;
}

export function redirectOf(reply: Reply, from: Address): Redirect | undefined {
  const match = reply instanceof ReplyError && /^(MOVED|ASK) (\d+) (.*):(\d+)$/.exec(reply.message);
  if (!match) return undefined;
  const [, code, slot, host, port] = match;
  return {
    code: code as Redirect['code'],
    slot: Number(slot),
    address: { host: host || from.host, port: Number(port) },
  };
}
