export const HOT_KEY_REMEDIES = ['none', 'replicas', 'copies', 'localCache'] as const;
export type HotKeyRemedy = (typeof HOT_KEY_REMEDIES)[number];

/** How a load treats its hot key: how often the key changes, and the settings of two remedies. */
export const HOT_KEY = { updateMs: 2000, copies: 6, localCacheMs: 1000 } as const;

const COPY = ':copy';

export function copyName(key: string, copy: number): string {
  return key + COPY + copy;
}

export function isKeyOrCopy(name: string, key: string): boolean {
  return name.startsWith(key) && (name.length === key.length || name.startsWith(COPY, key.length));
}

/** The key that it is a copy of, or else itself. */
export function originalOf(name: string): string {
  const end = name.lastIndexOf(COPY);
  return end < 0 ? name : name.slice(0, end);
}
