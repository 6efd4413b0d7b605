import type { Feature } from '../../server/feature.ts';
import { Freeing } from '../../store/freeing.ts';
import { commandGroup } from '../group.ts';
import { databaseCommands } from './databases.ts';
import { expiryCommands } from './expiry.ts';
import { listingCommands } from './listing.ts';
import { movingCommands } from './moving.ts';
import { objectCommand } from './object.ts';
import { presenceCommands } from './presence.ts';
import { sortCommands } from './sort.ts';

export const keys: Feature = {
  commands: [
    commandGroup(
      'generic',
      'keyspace',
      presenceCommands,
      expiryCommands,
      listingCommands,
      movingCommands,
      sortCommands,
      [objectCommand],
    ),
    commandGroup('server', 'keyspace dangerous', databaseCommands),
  ],
  install(server) {
    server.info.add('Memory', () => {
      const freeing = server.existingPart(Freeing);
      return {
        lazyfree_pending_objects: freeing?.pendingObjects ?? 0,
        lazyfreed_objects: freeing?.freedObjects ?? 0,
      };
    });
  },
};
