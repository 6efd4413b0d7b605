import { type Bytes, toText } from '../../sim/bytes.ts';
import type { Server } from '../../redis/server/server.ts';
import { NEVER } from '../../redis/store/value.ts';
import { capacityOf, type Census } from './census.ts';
import { amountOf } from './measures.ts';

/** A key that a scan brought in stays `scanned` until someone else uses it. An `exempt` one has no TTL, under a volatile policy. */
export type KeyState = 'plain' | 'justRead' | 'exempt' | 'scanned';

export interface ShelvedKey {
  key: string;
  /** By the policy's measure. */
  amount: number;
  state: KeyState;
}

/** The keys by their places, in columns to keep a long journal small. An empty place has no key. */
export interface ShelfSnapshot {
  /** How many places to draw. It holds still while the number of keys wavers. */
  placeCount: number;
  keys: (string | undefined)[];
  amounts: Float32Array;
  states: KeyState[];
  /** The key that took the server over its limit. It gets the place of the next key to go. */
  newcomer: ShelvedKey | undefined;
}

interface Item {
  key: Bytes;
  label: string;
  /** Undefined while it is the newcomer. */
  place: number | undefined;
  readMs: number;
  isScanned: boolean;
}

const MOST_PLACES = 2500;
const FEWEST_PLACES = 12;
const LONGEST_LABEL = 40;
const JUST_READ_MS = 200;
/** The shelf is built anew once the server's room is off by this factor. */
const REBUILD_FACTOR = 1.3;
const GROWTH_FACTOR = 1.04;

export function labelOf(key: Bytes): string {
  return toText(key.slice(0, LONGEST_LABEL));
}

/**
 * Gives each key of database 0 a place that it keeps for as long as it lives. Redis has no such places:
 * they are there so that a person can watch one key. A server with more keys than places shows only some.
 */
export class Shelf {
  private places: (Item | undefined)[] = [];
  private holes: number[] = [];
  private readonly items = new Map<Bytes, Item>();
  private newcomer: Item | undefined;
  private placeCount = FEWEST_PLACES;

  get newestKey(): Bytes | undefined {
    return this.newcomer?.key;
  }

  clear(): void {
    this.items.clear();
    [this.places, this.holes, this.newcomer] = [[], [], undefined];
  }

  add(key: Bytes, isScanned: boolean): void {
    this.shelveNewcomer();
    this.newcomer = { key, label: labelOf(key), place: undefined, readMs: -Infinity, isScanned };
    this.items.set(key, this.newcomer);
  }

  remove(key: Bytes): void {
    const item = this.items.get(key);
    if (!item) return;
    this.items.delete(key);
    if (item.place === undefined) return void (this.newcomer = undefined);
    this.places[item.place] = undefined;
    this.holes.push(item.place);
    this.shelveNewcomer();
  }

  noteRead(key: Bytes, atMs: number, isScan: boolean): void {
    const item = this.items.get(key);
    if (!item) return;
    item.readMs = atMs;
    item.isScanned &&= isScan;
  }

  snapshot(server: Server, census: Census, atMs: number): ShelfSnapshot {
    if (!census.isOverLimit) this.shelveNewcomer();
    this.fit(census.maxBytes > 0 && !census.ignoresLimit ? capacityOf(server) : undefined);
    const { entries } = server.databases[0].keyspace;
    const sparesSome = census.policy.startsWith('volatile');
    const read = (item: Item | undefined): ShelvedKey | undefined => {
      const entry = item && entries.get(item.key);
      if (!entry) return undefined;
      const isExempt = sparesSome && entry.expiresAtMs === NEVER;
      const isJustRead = atMs - item.readMs < JUST_READ_MS;
      return {
        key: item.label,
        amount: amountOf(server, entry, census.measure),
        state: isExempt ? 'exempt' : item.isScanned ? 'scanned' : isJustRead ? 'justRead' : 'plain',
      };
    };
    const shelved = this.places.map(read);
    return {
      placeCount: this.placeCount,
      keys: shelved.map((each) => each?.key),
      amounts: new Float32Array(shelved.length).map((_, place) => shelved[place]?.amount ?? 0),
      states: shelved.map((each) => each?.state ?? 'plain'),
      newcomer: read(this.newcomer),
    };
  }

  private shelveNewcomer(): void {
    const item = this.newcomer;
    if (!item) return;
    this.newcomer = undefined;
    const place = this.holes.pop() ?? this.places.length;
    if (place < MOST_PLACES) this.places[(item.place = place)] = item;
    else this.items.delete(item.key);
  }

  private fit(capacity: number | undefined): void {
    const shelvedCount = this.places.length - this.holes.length;
    const room = (capacity ?? shelvedCount) - (this.newcomer ? 1 : 0);
    const wanted = Math.min(MOST_PLACES, Math.max(FEWEST_PLACES, shelvedCount, room));
    const hasShrunk = wanted * REBUILD_FACTOR < this.placeCount && shelvedCount > 0;
    if (hasShrunk) this.closeGaps();
    if (hasShrunk || wanted > this.placeCount * REBUILD_FACTOR) this.placeCount = wanted;
    if (this.places.length > this.placeCount)
      this.placeCount = Math.min(MOST_PLACES, Math.floor(this.places.length * GROWTH_FACTOR));
  }

  private closeGaps(): void {
    const items = this.places.filter((item) => item !== undefined);
    for (const [place, item] of items.entries()) item.place = place;
    [this.places, this.holes] = [items, []];
  }
}
