import { Buffer } from 'buffer';
import { EventEmitter } from 'events';
import { Random } from '../../sim/random.ts';
import type { GuestEvent, Syscalls } from '../syscalls.ts';
import { Handles } from './handles.ts';
import { GuestSocket } from './socket.ts';
import { notFound, aborted } from './system-errors.ts';
import { type Callback, delayOf, GuestTimer } from './timers.ts';

type LookUpCallback = (error: Error | null, address?: unknown, family?: number) => void;

/**
 * The parts of Node that touch the world, for one process, built on the kernel's calls. The sandbox and
 * `redscope/vitest` each put these where the user's code and its libraries will look for them.
 */
export class Runtime {
  /** What `process.on` listens to. */
  readonly events = new EventEmitter();
  private readonly handles: Handles;
  private readonly random: Random;

  constructor(
    readonly sys: Syscalls,
    randomKey: string,
  ) {
    this.handles = new Handles(sys);
    this.random = new Random(randomKey);
  }

  /** No timer or socket is left that could wake it. */
  get isIdle(): boolean {
    return !this.handles.keepsAlive;
  }

  dispatch(event: GuestEvent, id: number, data: string): void {
    if (event !== 'terminate') this.handles.get(id)?.onEvent(event, data);
    else if (!this.events.emit('SIGTERM', 'SIGTERM')) this.sys.exit(0);
  }

  /** Offers an error that nothing caught to the program's own listeners, and returns whether one took it. */
  handlesError(kind: 'thrown' | 'rejection', error: unknown): boolean {
    const { events } = this;
    try {
      return (
        (kind === 'rejection' && events.emit('unhandledRejection', error)) ||
        events.emit('uncaughtException', error)
      );
    } catch {
      return false;
    }
  }

  setTimeout(callback: Callback, ms?: unknown, ...args: unknown[]): GuestTimer {
    return new GuestTimer(this.handles, callback, delayOf(ms), args);
  }

  setInterval(callback: Callback, ms?: unknown, ...args: unknown[]): GuestTimer {
    return new GuestTimer(this.handles, callback, delayOf(ms), args, true);
  }

  setImmediate(callback: Callback, ...args: unknown[]): GuestTimer {
    return new GuestTimer(this.handles, callback, 0, args);
  }

  clearTimer(timer: unknown): void {
    const found = typeof timer === 'number' ? this.handles.get(timer) : timer;
    if (found instanceof GuestTimer) found.close();
  }

  /** The `setTimeout` of `timers/promises`. */
  sleep<T>(ms?: unknown, value?: T, options: { signal?: AbortSignal; ref?: boolean } = {}): Promise<T> {
    const { signal, ref = true } = options;
    return new Promise((resolve, reject) => {
      if (signal?.aborted) return reject(aborted(signal));
      const abort = (): void => {
        timer.close();
        reject(aborted(signal as AbortSignal));
      };
      const timer = this.setTimeout(() => {
        signal?.removeEventListener('abort', abort);
        resolve(value as T);
      }, ms);
      if (!ref) timer.unref();
      signal?.addEventListener('abort', abort);
    });
  }

  newSocket(): GuestSocket {
    return new GuestSocket(this.handles);
  }

  /** `dns.lookup`. */
  lookup(name: string, options: { all?: boolean } | LookUpCallback, given?: LookUpCallback): void {
    const callback = given ?? (options as LookUpCallback);
    const wantsAll = typeof options === 'object' && options.all;
    const handle = {
      id: this.handles.newId(),
      onEvent: (_: GuestEvent, address: string): void => {
        this.handles.remove(handle);
        if (address === '') callback(notFound(name));
        else if (wantsAll) callback(null, [{ address, family: 4 }]);
        else callback(null, address, 4);
      },
    };
    this.handles.add(handle);
    this.sys.lookUp(handle.id, name);
  }

  /** `Math.random`, with all 53 bits, as code often makes a token of its digits. */
  fraction(): number {
    return ((this.random.uint32() >>> 5) * 2 ** 26 + (this.random.uint32() >>> 6)) / 2 ** 53;
  }

  getRandomValues<T extends ArrayBufferView>(view: T): T {
    const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
    for (let index = 0; index < bytes.length; index++) bytes[index] = this.random.uint32() >>> 24;
    return view;
  }

  randomBytes(size: number): Buffer {
    return this.getRandomValues(Buffer.alloc(size));
  }

  randomUUID(): string {
    const hex = (length: number): string => this.random.hex(length);
    return `${hex(8)}-${hex(4)}-4${hex(3)}-${'89ab'[this.random.below(4)]}${hex(3)}-${hex(12)}`;
  }
}
