import { type Bytes, toText } from '../../sim/bytes.ts';
import type { Candidate, Choice, EvictionPolicy } from '../../redis/eviction/victims.ts';
import type { Server } from '../../redis/server/server.ts';
import { amountOf, type Measure, measureOf } from './measures.ts';

export interface SeenKey {
  key: string;
  /** What `amount` is. The pool outlives a change of policy, so this can differ from the eviction's. */
  measure: Measure;
  /** In the pool, an idle time or a counter is as it was when the key was sampled. */
  amount: number;
  /** By the present policy's measure. Undefined if the key has gone since. */
  amountNow: number | undefined;
}

/** How the engine chose one victim. */
export interface ChoiceSeen {
  policy: EvictionPolicy;
  measure: Measure;
  sample: SeenKey[];
  /** Best victim last. */
  pool: (SeenKey & { isNew: boolean; isVictim: boolean })[];
  /** How many of the pool's scores an earlier policy left, by another measure. */
  leftoverCount: number;
  victim: SeenKey;
  /** The victim was used after it had been sampled, and went on its old score. */
  wasUsedSince: boolean;
  /** What exact LRU would take, of the keys that the policy may. */
  leastRecent: SeenKey | undefined;
}

const LONGEST_KEY = 40;
const MOST_SAMPLED = 16;

/** Puts one server's choices into figures that a person can read. */
export class ChoiceDescriber {
  private readonly sampled = new WeakMap<Candidate, { measure: Measure; amount: number; atMs: number }>();

  constructor(private readonly server: Server) {}

  describe({ policy, sample, pool, victim }: Choice, leastRecentKey: Bytes | undefined): ChoiceSeen {
    const { server, sampled } = this;
    const measure = measureOf(policy);
    const seenNow = (key: Bytes, dbIndex: number): SeenKey => {
      const entry = server.databases[dbIndex].keyspace.entries.get(key);
      const amountNow = entry && amountOf(server, entry, measure);
      return { key: toText(key.slice(0, LONGEST_KEY)), measure, amount: amountNow ?? 0, amountNow };
    };
    for (const each of sample)
      sampled.set(each, { measure, amount: seenNow(each.key, each.dbIndex).amount, atMs: server.nowMs });
    const asScored = (candidate: Candidate): SeenKey => {
      const [seen, then] = [seenNow(candidate.key, candidate.dbIndex), sampled.get(candidate)];
      if (!then) return seen;
      // A TTL is scored by its expiry time, which draws nearer.
      const passed = then.measure === 'ttl' ? (server.nowMs - then.atMs) / 1000 : 0;
      return { ...seen, measure: then.measure, amount: then.amount - passed };
    };
    const seenPool = pool.map((each) => ({
      ...asScored(each),
      isNew: sample.includes(each),
      isVictim: each === victim,
    }));
    const seenVictim = asScored(victim);
    return {
      policy,
      measure,
      sample: sample.slice(-MOST_SAMPLED).map(asScored),
      pool: seenPool,
      leftoverCount: seenPool.filter((each) => each.measure !== measure).length,
      victim: seenVictim,
      wasUsedSince:
        measure === 'idle' &&
        seenVictim.measure === 'idle' &&
        (seenVictim.amountNow ?? 0) < seenVictim.amount,
      leastRecent: leastRecentKey === undefined ? undefined : seenNow(leastRecentKey, 0),
    };
  }
}
