import type { Bytes } from '../../sim/bytes.ts';
import type { Random } from '../../sim/random.ts';
import { EVICTION_POOL_SIZE } from '../../shared/server-constants.ts';
import type { ConfigValues } from '../config/directives.ts';
import { Cost } from '../server/cost.ts';
import type { Server } from '../server/server.ts';
import type { Database } from '../store/database.ts';
import type { Dict } from '../store/dict.ts';
import type { Entry } from '../store/value.ts';

export const HIGHEST_FREQUENCY = 255;

export type EvictionPolicy = ConfigValues['maxmemory-policy'];

/** A key as it was when it was sampled. */
export interface Candidate {
  readonly dbIndex: number;
  readonly key: Bytes;
  /**
   * The highest goes first: idle seconds (LRU), 255 less the counter (LFU), or the largest integer less
   * the expiry time in ms. The pool outlasts a change of policy, and a TTL score then beats any other.
   */
  readonly score: number;
}

/** How one victim was chosen. Under a random policy the sample and the pool are empty. */
export interface Choice {
  readonly policy: EvictionPolicy;
  readonly sample: readonly Candidate[];
  /** With the sample merged in and the victim still there, best victim last. */
  readonly pool: readonly Candidate[];
  readonly victim: Candidate;
}

export interface Victim {
  readonly db: Database;
  readonly entry: Entry;
  readonly choice: Choice | undefined;
}

/**
 * Chooses keys to evict without keeping them in any order. Each choice samples a few at random into
 * a small pool of the best candidates seen so far, and takes the best of the pool. Scores in the pool
 * are not brought up to date, so a key that was used since it was sampled can still go.
 */
export class Victims {
  /** Best victim last. */
  readonly pool: Candidate[] = [];
  private readonly random: Random;
  private lastDatabase = 0;

  constructor(private readonly server: Server) {
    this.random = server.host.random('eviction');
  }

  /** Undefined when the policy allows none of the keys to go. */
  choose(policy: EvictionPolicy, explains: boolean): Victim | undefined {
    if (policy === 'noeviction') return undefined;
    if (policy.endsWith('random')) return this.chooseAtRandom(policy, explains);
    const sample: Candidate[] | undefined = explains ? [] : undefined;
    while (this.refill(policy, sample)) {
      const pool = sample && [...this.pool];
      for (let victim = this.pool.pop(); victim; victim = this.pool.pop()) {
        const db = this.server.databases[victim.dbIndex];
        const entry = eligible(db, policy).get(victim.key);
        if (entry) return { db, entry, choice: sample && pool && { policy, sample, pool, victim } };
      }
    }
    return undefined;
  }

  /** The databases take turns. */
  private chooseAtRandom(policy: EvictionPolicy, explains: boolean): Victim | undefined {
    const { databases } = this.server;
    for (let count = 0; count < databases.length; count++) {
      const db = databases[(this.lastDatabase = (this.lastDatabase + 1) % databases.length)];
      const { values } = eligible(db, policy);
      if (values.length === 0) continue;
      const entry = this.random.pick(values);
      const victim = { dbIndex: db.index, key: entry.key, score: 0 };
      return { db, entry, choice: explains ? { policy, sample: [], pool: [], victim } : undefined };
    }
    return undefined;
  }

  /** Samples every database. Returns false when there was nothing to sample. */
  private refill(policy: EvictionPolicy, sample: Candidate[] | undefined): boolean {
    const { databases, config, host } = this.server;
    let sampledCount = 0;
    for (const db of databases) {
      if (db.size === 0) continue;
      const { values } = eligible(db, policy);
      // Redis takes a run of neighbours from its hash table, so one sample seldom holds a key twice.
      const count = Math.min(values.length, config.values['maxmemory-samples']);
      const picked = new Set<Entry>();
      while (picked.size < count) picked.add(this.random.pick(values));
      for (const entry of picked) {
        const candidate = { dbIndex: db.index, key: entry.key, score: this.scoreOf(entry, policy) };
        sample?.push(candidate);
        this.offer(candidate);
        sampledCount++;
      }
    }
    host.work(sampledCount * Cost.element);
    return sampledCount > 0;
  }

  private scoreOf(entry: Entry, policy: EvictionPolicy): number {
    const { usage } = this.server;
    if (policy === 'volatile-ttl') return Number.MAX_SAFE_INTEGER - Number(entry.expiresAtMs);
    return usage.countsFrequency ? HIGHEST_FREQUENCY - usage.frequency(entry) : usage.idleSeconds(entry);
  }

  private offer(candidate: Candidate): void {
    const { pool } = this;
    let place = 0;
    while (place < pool.length && pool[place].score < candidate.score) place++;
    if (place === 0 && pool.length === EVICTION_POOL_SIZE) return;
    pool.splice(place, 0, candidate);
    if (pool.length > EVICTION_POOL_SIZE) pool.shift();
  }
}

export function eligible({ keyspace }: Database, policy: EvictionPolicy): Dict<Entry> {
  return policy.startsWith('allkeys') ? keyspace.entries : keyspace.expiring;
}
