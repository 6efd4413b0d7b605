import type { Bytes } from '../../sim/bytes.ts';
import type { Step } from '../scenario/action-schema.ts';
import type { World } from '../world/world.ts';

/** A load whose every write has a key of its own, but for the odd collision. */
export const UNIQUE_WRITES = { keys: 10_000_000, writes: 1, valueSize: 8 } as const;

const MOST_WRITES = 1_000_000;
/** Commands that an operator can send without writing or deleting a key. */
const LEAVES_KEYS_ALONE =
  /^\s*(sentinel|cluster|config|client|info|role|ping|auth|get|dbsize|replicaof|slaveof|failover|save|bgsave|bgrewriteaof|shutdown)\b/i;

/** Counts lost writes the slow way, sharing nothing with the checker: it looks for each one in the data. */
export class ReadBack {
  private readonly writes = new Map<Bytes, { value: Bytes; isAcknowledged: boolean }[]>();

  private writeCount = 0;
  private hasSeenTtl = false;

  constructor(private readonly world: World) {
    world.requestDone.on((_, { args: [, key, value, ttl], isWrite, outcome }) => {
      if (!isWrite || ++this.writeCount > MOST_WRITES) return;
      this.hasSeenTtl ||= ttl !== undefined;
      const writes = this.writes.get(key) ?? [];
      this.writes.set(key, writes);
      writes.push({ value, isAcknowledged: outcome === 'ok' });
    });
  }

  /** What in this run keeps the missing keys from being a true count of its lost writes, if anything does. */
  obstacleAfter(steps: readonly Step[]): string | undefined {
    const { app, locks, nodes, connections, unobserved } = this.world;
    if (app || locks || connections.isInUse || unobserved.at(Infinity).length > 0)
      return 'programs other than loads write too';
    if (this.writeCount > MOST_WRITES) return 'there are over a million';
    if (this.hasSeenTtl) return 'keys expire';
    if ([...nodes.values()].some(({ server }) => server?.config.values.maxmemory))
      return 'keys may be evicted';
    const mayWrite = (step: Step): boolean =>
      'cli' in step || ('run' in step && !LEAVES_KEYS_ALONE.test(step.run));
    return steps.some(mayWrite) ? 'a step may have changed keys' : undefined;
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
