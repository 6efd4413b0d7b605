// Config lines and placements that pairs of several subjects use.
import { PASSWORD, WATCHER } from '../builders.ts';

export const OPEN = ['protected-mode no'];
export const REQUIREPASS = `requirepass ${PASSWORD}`;
export const MASTERAUTH = `masterauth ${PASSWORD}`;
export const LOCKED = [REQUIREPASS, MASTERAUTH];
export const AUTH_PASS = `sentinel auth-pass mymaster ${PASSWORD}`;
export const AS_WATCHER = [
  `sentinel auth-user mymaster ${WATCHER}`,
  'sentinel auth-pass mymaster tall-tower-7',
];
export const THREE_HOSTS = {
  a: ['redis-1', 'sentinel-1'],
  b: ['redis-2', 'sentinel-2'],
  c: ['redis-3', 'sentinel-3'],
};
export const TWO_HOSTS_AND_A_WITNESS = { ...THREE_HOSTS, c: ['sentinel-3'] };
