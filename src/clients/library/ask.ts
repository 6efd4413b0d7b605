import type { Bytes } from '../../sim/bytes.ts';
import type { Host } from '../../sim/host.ts';
import { Connection } from '../../redis/protocol/connection.ts';
import type { Reply } from '../../redis/protocol/reply.ts';
import type { Address } from './request.ts';

export interface Asker {
  host: Host;
  timeoutNs: number;
  greeting: readonly (readonly Bytes[])[];
}

/** Dials, sends the commands and hangs up. The callback gets undefined unless all were answered. */
export function ask(
  { host, timeoutNs, greeting }: Asker,
  address: Address,
  commands: readonly (readonly Bytes[])[],
  onDone: (replies: Reply[] | undefined) => void,
): void {
  const replies: Reply[] = [];
  const finish = (result: Reply[] | undefined): void => {
    timer.stop();
    connection.close();
    onDone(result);
  };
  const timer = host.timer(() => finish(undefined));
  const connection = new Connection(host, address.host, address.port, 'discovery', {
    onClose: () => finish(undefined),
  });
  timer.start(timeoutNs);
  connection.sendAll([...greeting, ...commands], (reply) => {
    if (reply === undefined) return;
    if (replies.push(reply) === greeting.length + commands.length) finish(replies.slice(greeting.length));
  });
}

/** The value of one field, in a reply that lists names and values in turn. */
export function fieldOf(listing: Reply, name: string): Reply {
  const items = listing as Reply[];
  return items[items.indexOf(name) + 1];
}

/** Tries each candidate until one attempt succeeds, and moves that one to the front for next time. */
export function tryInTurn(
  candidates: Address[],
  attempt: (address: Address, onResult: (hasSucceeded: boolean) => void) => void,
  onDone: () => void,
  triesLeft = candidates.length,
): void {
  if (triesLeft === 0) return onDone();
  attempt(candidates[0], (hasSucceeded) => {
    if (hasSucceeded) return onDone();
    candidates.push(candidates.shift() as Address);
    tryInTurn(candidates, attempt, onDone, triesLeft - 1);
  });
}
