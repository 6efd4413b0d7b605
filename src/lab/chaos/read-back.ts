import type { Bytes } from '../../sim/bytes.ts';
import type { World } from '../world/world.ts';

/** A load whose every write has a key of its own, but for the odd collision. */
export const UNIQUE_WRITES = { keys: 10_000_000, writes: 1, valueSize: 8 } as const;

/** Counts lost writes the slow way, sharing nothing with the checker: it looks for each one in the data. */
export class ReadBack {
  private readonly writes = new Map<Bytes, { value: Bytes; isAcknowledged: boolean }[]>();

  constructor(private readonly world: World) {
    world.requestDone.on((_, { args: [, key, value], isWrite, outcome }) => {
      if (!isWrite) return;
      this.writes.set(key, [...(this.writes.get(key) ?? []), { value, isAcknowledged: outcome === 'ok' }]);
    });
  }

  /** The fewest and the most: a key that was written twice cannot show what became of the other write. */
  missingFrom(masters: readonly string[]): [number, number] {
    const keyspaces = masters.map((name) => this.world.nodes.get(name)?.server?.databases[0].keyspace);
    let [sure, unsure] = [0, 0];
    for (const [key, writes] of this.writes) {
      const held = keyspaces.map((keyspace) => keyspace?.entries.get(key)?.value);
      const count = writes.filter(
        ({ value, isAcknowledged }) => isAcknowledged && !held.includes(value),
      ).length;
      if (writes.length === 1) sure += count;
      else unsure += count;
    }
    return [sure, sure + unsure];
  }
}
