import type { Bytes } from '../sim/bytes.ts';
import type { Reply } from '../redis/protocol/reply.ts';

/** What one call of a user's function reaches the world through. */
export interface Caller {
  command(args: Bytes[], onReply: (reply: Reply) => void): void;
  query?(id: number, onReply: (reply: Reply) => void): void;
  /** The call has begun, and has come to its first wait. */
  noteWaiting?(): void;
}

/** An error counts as a bug in the user's code, unless it came from a server that was down or a network that was cut. */
export type CallResult = { value: unknown } | { error: string; isBug: boolean };

/** Functions that a user wrote for a lab to call, running in one process. */
export interface UserFunctions {
  call(name: string, args: (string | number)[], caller: Caller, onDone: (result: CallResult) => void): void;
  /** Tells the user what is wrong with how that function behaves. */
  complain(name: string, message: string): void;
  /** The same, for what is allowed but would surprise them. It is told once. */
  advise(message: string): void;
}

/** Starts them. `background` serves what they do outside any call, as from a timer. */
export type StartFunctions = (background: Caller) => UserFunctions;

/** A value that a function returned, short enough for a message. */
export function shownResult(value: unknown): string {
  return value === undefined ? 'nothing' : JSON.stringify(value).slice(0, 60);
}
