import type { Bytes } from '../../sim/bytes.ts';
import type { Client } from '../server/client.ts';
import type { Tracker } from './tracking.ts';

interface Audience {
  readonly trackers: Set<Tracker>;
  /** The keys that changed in this turn, each with its last writer. */
  readonly changes: Map<Bytes, Client | undefined>;
}

/** BCAST tracking: nothing is remembered of reads, and a turn's changes go out together, by prefix. */
export class Broadcasts {
  private readonly byPrefix = new Map<Bytes, Audience>();
  private hasChanges = false;

  get prefixCount(): number {
    return this.byPrefix.size;
  }

  replace(old: Tracker | undefined, fresh: Tracker | undefined): void {
    for (const prefix of fresh?.prefixes ?? []) {
      const audience = this.byPrefix.get(prefix) ?? { trackers: new Set(), changes: new Map() };
      this.byPrefix.set(prefix, audience);
      audience.trackers.add(fresh as Tracker);
    }
    for (const prefix of old?.prefixes ?? []) {
      const { trackers } = this.byPrefix.get(prefix) as Audience;
      trackers.delete(old as Tracker);
      if (trackers.size === 0) this.byPrefix.delete(prefix);
    }
  }

  note(key: Bytes, writer: Client | undefined): void {
    for (const [prefix, { changes }] of this.byPrefix) {
      if (!key.startsWith(prefix)) continue;
      changes.set(key, writer);
      this.hasChanges = true;
    }
  }

  drain(tell: (tracker: Tracker, keys: Bytes[]) => void): void {
    if (!this.hasChanges) return;
    this.hasChanges = false;
    for (const prefix of [...this.byPrefix.keys()].sort()) {
      const { trackers, changes } = this.byPrefix.get(prefix) as Audience;
      const changed = [...changes.keys()].sort();
      for (const tracker of trackers) {
        const keys = tracker.isNoLoop
          ? changed.filter((key) => changes.get(key) !== tracker.client)
          : changed;
        if (keys.length > 0) tell(tracker, keys);
      }
      changes.clear();
    }
  }
}
