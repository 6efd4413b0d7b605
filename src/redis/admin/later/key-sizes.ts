import type { InfoFields } from '../../server/info.ts';
import type { Server } from '../../server/server.ts';
import { typeOf } from '../../store/value.ts';

const FIELDS_BY_TYPE = Object.entries({
  string: 'strings_sizes',
  list: 'lists_items',
  set: 'sets_items',
  zset: 'zsets_items',
  hash: 'hashes_items',
});

/** Bin 0 is for empty strings, and bin n for lengths from 2 ** (n - 1). */
function labelOf(bin: number): string {
  return bin === 0 ? '0' : `${2 ** ((bin - 1) % 10)}${['', 'K', 'M', 'G'][Math.floor((bin - 1) / 10)]}`;
}

/** INFO keysizes: how many keys of each type have a length near each power of two. */
export function keySizeFields({ databases }: Server): InfoFields {
  const fields: InfoFields = {};
  for (const { index, size, keyspace } of databases) {
    if (size === 0) continue;
    const strings: number[] = [];
    const countsByType = new Map<string, number[]>([['string', strings]]);
    for (const { value } of keyspace.entries.values) {
      let counts = typeof value === 'string' ? strings : countsByType.get(value.type);
      if (!counts) countsByType.set(typeOf(value), (counts = []));
      const bin = 32 - Math.clz32(value.length);
      while (counts.length <= bin) counts.push(0);
      counts[bin]++;
    }
    for (const [type, name] of FIELDS_BY_TYPE) {
      const bins = countsByType.get(type)?.map((count, bin) => count && `${labelOf(bin)}=${count}`);
      if (bins?.length) fields[`db${index}_distrib_${name}`] = bins.filter(Boolean).join(',');
    }
  }
  return fields;
}
