// Sound deployments, each with one fault to plant in it and the cause that the drill must then give.
import { ADDRESSES } from './addresses.ts';
import { ELECTIONS } from './elections.ts';
import { FILES } from './files.ts';
import { PASSWORDS } from './passwords.ts';
import { PLACEMENT_AND_LIMITS } from './placement-and-limits.ts';
import { RIGHTS } from './rights.ts';

export const PAIRS = [...PASSWORDS, ...RIGHTS, ...ADDRESSES, ...FILES, ...ELECTIONS, ...PLACEMENT_AND_LIMITS];
