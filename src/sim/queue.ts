import { assert } from './assert.ts';

/** First in, first out, in constant time at any length. */
export class Queue<T> {
  length = 0;
  protected ring: (T | undefined)[] = [undefined, undefined, undefined, undefined];
  protected head = 0;

  push(item: T): void {
    if (this.length === this.ring.length) this.resize(this.length * 2);
    this.ring[(this.head + this.length++) & (this.ring.length - 1)] = item;
  }

  peek(): T | undefined {
    return this.ring[this.head];
  }

  shift(): T | undefined {
    if (this.length === 0) return undefined;
    const item = this.ring[this.head];
    this.ring[this.head] = undefined;
    this.head = (this.head + 1) & (this.ring.length - 1);
    this.length--;
    return item;
  }

  at(index: number): T {
    return this.ring[(this.head + index) & (this.ring.length - 1)] as T;
  }

  toArray(): T[] {
    return Array.from({ length: this.length }, (_, index) => this.at(index));
  }

  protected resize(capacity: number): void {
    assert(
      (capacity & (capacity - 1)) === 0 && capacity >= this.length,
      'the capacity is a power of two that holds all',
    );
    const ring: (T | undefined)[] = [];
    for (let index = 0; index < capacity; index++)
      ring.push(index < this.length ? this.at(index) : undefined);
    this.ring = ring;
    this.head = 0;
  }
}
