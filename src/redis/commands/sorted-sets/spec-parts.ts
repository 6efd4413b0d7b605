import { key } from '../key-specs.ts';

/** What the rows of this type's tables have in common. */
export const READ = { flags: 'readonly', categories: 'sortedset', keys: [key(1, 'RO access')] };
export const FAST_READ = { ...READ, flags: 'readonly fast' };
export const GROW = { flags: 'write denyoom', categories: 'sortedset' };
export const SHRINK = { flags: 'write', categories: 'sortedset', keys: [key(1, 'RW delete')] };
