import type { Feature } from '../../server/feature.ts';
import { Freeing } from '../../store/freeing.ts';
import { commandGroup } from '../group.ts';
import { presenceCommands } from './presence.ts';

export const keys: Feature = {
  commands: [commandGroup('generic', 'keyspace', presenceCommands)],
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
