import type { EvictionPlot, Scene } from '../../lab/eviction/scene.ts';
import type { ShelvedKey } from '../../lab/eviction/shelf.ts';
import type { Contents } from '../../lab/eviction/watch.ts';
import type { Role } from './tile.tsx';

/** One key, and where the scene puts it. */
export interface NamedKey extends Omit<ShelvedKey, 'amount'> {
  /** Undefined for a key that is not in memory. */
  amount: number | undefined;
  /** A place on the shelf, or beside it. */
  at: number | 'entrance' | 'aside' | 'exit';
  role: Role | undefined;
}

/** The keys that are drawn with their names. On a crowded shelf, that is only those that have a role. */
export function namedKeysOf({ plot, guess }: Scene, contents: Contents, isCrowded: boolean): NamedKey[] {
  const { shelf, census, lastEvicted } = contents;
  const eviction = plot.kind === 'eviction' ? plot : undefined;
  const roleOf = (key: string): Role | undefined => eviction && roleIn(eviction, key);
  const namedKeys = shelf.keys.flatMap((key, at): NamedKey | [] =>
    key === undefined || (isCrowded && !roleOf(key) && key !== guess)
      ? []
      : { key, at, amount: shelf.amounts[at], state: shelf.states[at], role: roleOf(key) },
  );
  const isOutside = plot.kind === 'arrival' && (plot.arrival === 'sent' || plot.arrival === 'refused');
  // On a crowded shelf the newcomer changes faster than it can be read.
  const showsNewcomer = plot.kind !== 'live' || !isCrowded || census.isOutOfMemory;
  if (isOutside) {
    const role = plot.arrival === 'refused' ? 'refused' : 'waiting';
    namedKeys.push({ key: plot.key, at: 'entrance', amount: undefined, state: 'plain', role });
  }
  if (shelf.newcomer && (isOutside ? census.isOutOfMemory : showsNewcomer)) {
    const at = isOutside ? 'aside' : 'entrance';
    namedKeys.push({ ...shelf.newcomer, at, role: roleOf(shelf.newcomer.key) ?? 'waiting' });
  }
  if (plot.kind === 'arrival' && plot.arrival === 'fitted') {
    const at = shelf.keys.indexOf(plot.key);
    const entered = {
      key: plot.key,
      at,
      amount: shelf.amounts[at],
      state: shelf.states[at],
      role: 'entered',
    } as const;
    return at < 0 ? namedKeys : [...namedKeys.filter(({ key }) => key !== plot.key), entered];
  }
  if (eviction?.beat === 'done') return afterEviction(namedKeys, eviction);
  if (plot.kind === 'live' && lastEvicted && !shelf.keys.includes(lastEvicted.key))
    namedKeys.push({ ...lastEvicted, at: 'exit', state: 'plain', role: 'left' });
  return namedKeys;
}

/** The story of the eviction has reached the point where the victim is known. */
export function isVictimShown({ beat }: EvictionPlot): boolean {
  return beat === 'evict' || beat === 'done';
}

function roleIn(eviction: EvictionPlot, key: string): Role | undefined {
  const { victim, sample, missed, source } = eviction;
  const isRevealed = isVictimShown(eviction);
  if (key === victim.key && isRevealed) return 'victim';
  if (key === missed?.key && isRevealed) return 'missed';
  return sample.includes(key) || (key === victim.key && source === 'chance') ? 'picked' : undefined;
}

/** The victim leaves, and the newcomer takes its place. */
function afterEviction(namedKeys: NamedKey[], { victim, further }: EvictionPlot): NamedKey[] {
  const place = namedKeys.find(({ key }) => key === victim.key)?.at;
  const others = namedKeys.flatMap((named): NamedKey | [] => {
    if (named.key === victim.key || further.keys.includes(named.key)) return [];
    return named.at === 'entrance' ? { ...named, at: place ?? 'entrance', role: 'entered' } : named;
  });
  return [...others, { ...victim, at: 'exit', state: 'plain', role: 'victim' }];
}
