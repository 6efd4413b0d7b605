import { Queue } from '../../sim/queue.ts';

export type End = 'left' | 'right';

const SMALLEST_SHRUNK = 64;

/** A queue that works at both ends, and gives back the room that it no longer needs. */
export class Deque<T> extends Queue<T> {
  /** The item that many steps in from the end. */
  from(end: End, distance = 0): T {
    return this.at(end === 'left' ? distance : this.length - 1 - distance);
  }

  set(index: number, item: T): void {
    this.ring[(this.head + index) & (this.ring.length - 1)] = item;
  }

  add(end: End, item: T): void {
    if (end === 'right') return this.push(item);
    if (this.length === this.ring.length) this.resize(this.length * 2);
    this.head = (this.head - 1) & (this.ring.length - 1);
    this.ring[this.head] = item;
    this.length++;
  }

  /** It must not be empty. */
  take(end: End): T {
    const { ring } = this;
    const mask = ring.length - 1;
    this.length--;
    const slot = end === 'left' ? this.head : (this.head + this.length) & mask;
    const item = ring[slot] as T;
    ring[slot] = undefined;
    if (end === 'left') this.head = (slot + 1) & mask;
    if (this.length * 8 < ring.length && ring.length > SMALLEST_SHRUNK) this.resize(ring.length / 2);
    return item;
  }

  /** Moves whichever side is shorter. */
  insert(index: number, item: T): void {
    if (index < this.length / 2) {
      this.add('left', item);
      for (let at = 0; at < index; at++) this.set(at, this.at(at + 1));
    } else {
      this.add('right', item);
      for (let at = this.length - 1; at > index; at--) this.set(at, this.at(at - 1));
    }
    this.set(index, item);
  }

  removeAt(index: number): void {
    if (index < this.length / 2) {
      for (let at = index; at > 0; at--) this.set(at, this.at(at - 1));
      this.take('left');
    } else {
      for (let at = index; at < this.length - 1; at++) this.set(at, this.at(at + 1));
      this.take('right');
    }
  }
}
