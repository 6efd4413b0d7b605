import type { CommandGroup } from '../command.ts';
import { commandGroup } from '../group.ts';
import { databaseCommands } from './databases.ts';
import { expiryCommands } from './expiry.ts';
import { listingCommands } from './listing.ts';
import { movingCommands } from './moving.ts';
import { objectCommand } from './object.ts';
import { sortCommands } from './sort.ts';

export const extraKeyCommands: readonly CommandGroup[] = [
  commandGroup('generic', 'keyspace', expiryCommands, listingCommands, movingCommands, sortCommands, [
    objectCommand,
  ]),
  commandGroup('server', 'keyspace dangerous', databaseCommands),
];
