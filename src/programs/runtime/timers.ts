import { LONGEST_DELAY_MS } from '../syscalls.ts';
import type { Handle, Handles } from './handles.ts';

export type Callback = (...args: unknown[]) => void;

/** Node's rule: whatever is not a delay from 1 ms to 24 days counts as 1 ms. */
export function delayOf(given: unknown): number {
  const ms = Number(given);
  return ms >= 1 && ms <= LONGEST_DELAY_MS ? Math.trunc(ms) : 1;
}

/** What `setTimeout`, `setInterval` and `setImmediate` return. It starts at once. */
export class GuestTimer implements Handle {
  readonly id: number;
  readonly #handles: Handles;
  #isReferenced = true;
  #isCleared = false;

  constructor(
    handles: Handles,
    private readonly callback: Callback,
    private readonly delayMs: number,
    private readonly args: unknown[] = [],
    private readonly repeats = false,
  ) {
    if (typeof callback !== 'function') throw new TypeError('A timer needs a function to call');
    this.#handles = handles;
    this.id = handles.newId();
    this.refresh();
  }

  onEvent(): void {
    if (this.repeats) this.refresh();
    else this.#handles.remove(this);
    this.callback(...this.args);
  }

  refresh(): this {
    if (this.#isCleared) return this;
    this.#handles.add(this, this.#isReferenced);
    this.#handles.sys.setTimer(this.id, this.delayMs);
    return this;
  }

  close(): this {
    this.#isCleared = true;
    if (this.#handles.remove(this)) this.#handles.sys.clearTimer(this.id);
    return this;
  }

  ref(): this {
    this.#handles.setReferenced(this, (this.#isReferenced = true));
    return this;
  }

  unref(): this {
    this.#handles.setReferenced(this, (this.#isReferenced = false));
    return this;
  }

  hasRef(): boolean {
    return this.#isReferenced;
  }

  [Symbol.toPrimitive](): number {
    return this.id;
  }
}
