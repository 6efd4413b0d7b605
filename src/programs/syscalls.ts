import type { FaultKind, OutputLevel } from '../shared/programs.ts';
import type { Bytes } from '../sim/bytes.ts';
import type { CallEvent } from './observe/reporter.ts';

/**
 * All that a guest, which is a user's code with its libraries, can ask of the kernel. Only numbers and
 * strings cross, so the same calls serve a sandbox, Node's own realm and a recording.
 * The guest chooses each `id`, and the kernel names it in the events that follow.
 */
export interface Syscalls {
  /** Milliseconds since the process started. */
  uptimeMs(): number;
  wallMs(): number;
  /** Starts the timer, or moves it. */
  setTimer(id: number, delayMs: number): void;
  clearTimer(id: number): void;
  lookUp(id: number, name: string): void;
  connect(id: number, address: string, port: number): void;
  /**
   * Returns 0 when the socket is now full, and a `drain` event will follow. `callIds` says which calls the
   * commands belong to that were written since the last `send`, as `takeEncoded` gives them.
   */
  send(id: number, bytes: Bytes, callIds: string): number;
  endSending(id: number): void;
  /** An idle time of 0 turns it off. */
  keepAlive(id: number, idleMs: number): void;
  pauseReading(id: number): void;
  resumeReading(id: number): void;
  close(id: number): void;
  /** Here and in `fail`, line 0 stands for none. */
  print(level: OutputLevel, text: string, line: number): void;
  /** A call to a client library has begun or ended. */
  observe(event: CallEvent, id: number, text: string): void;
  fail(kind: FaultKind, message: string, line: number): void;
  exit(status: number): void;
}

/**
 * What begins a turn. The data of `open` and `resolved` is an IP address, or empty for a name that has
 * none. That of `close` is the reason, and that of `message` is for the engine alone.
 */
export type GuestEvent =
  'start' | 'timer' | 'resolved' | 'open' | 'data' | 'drain' | 'close' | 'terminate' | 'message';

/** Node's own limit, which is 24 days. */
export const LONGEST_DELAY_MS = 2 ** 31 - 1;

/** The calls that do something, as against those that read a clock. */
export type ActingCall = Exclude<keyof Syscalls, 'uptimeMs' | 'wallMs'>;

/** Each call's parameters: `n` for a number and `s` for a string. */
export const SIGNATURES: Record<ActingCall, string> = {
  setTimer: 'nn',
  clearTimer: 'n',
  lookUp: 'ns',
  connect: 'nsn',
  send: 'nss',
  endSending: 'n',
  keepAlive: 'nn',
  pauseReading: 'n',
  resumeReading: 'n',
  close: 'n',
  print: 'ssn',
  observe: 'sns',
  fail: 'ssn',
  exit: 'n',
};

export const ACTING_CALLS = Object.keys(SIGNATURES) as ActingCall[];

/** For arguments that fit the call's signature. */
export function callKernel(kernel: Syscalls, name: keyof Syscalls, args: (number | string)[]): number | void {
  return (kernel[name] as (...all: unknown[]) => number | void)(...args);
}
