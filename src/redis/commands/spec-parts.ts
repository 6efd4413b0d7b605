import { key } from './key-specs.ts';

/** What many rows of the command table have in common. */
export const READ = { flags: 'readonly', keys: [key(1, 'RO access')] };
export const FAST_READ = { ...READ, flags: 'readonly fast' };
export const GROW = { flags: 'write denyoom' };
export const SHRINK = { flags: 'write', keys: [key(1, 'RW delete')] };
