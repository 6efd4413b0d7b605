// What the name of a `maxmemory-policy` says about how it chooses.

export function isRandom(policy: string): boolean {
  return policy.endsWith('random');
}

/** It may evict only the keys that have a TTL. */
export function isVolatile(policy: string): boolean {
  return policy.startsWith('volatile');
}

/** It ranks the keys that it samples, and remembers the best of them in a pool. */
export function hasPool(policy: string): boolean {
  return policy !== 'noeviction' && !isRandom(policy);
}
