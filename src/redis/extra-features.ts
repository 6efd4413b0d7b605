// Importing this completes the engine. A page may do so while servers run, so none of these installs
// anything outside cluster mode: to a running server they are only more commands.
import { ACL } from './acl/commands.ts';
import { debugCommands } from './admin/debug/commands.ts';
import { diagnosticCommands } from './admin/diagnostic-commands.ts';
import { completeEngine } from './boot.ts';
import { cluster } from './cluster/feature.ts';
import { bitmaps } from './commands/bitmaps/feature.ts';
import { geo } from './commands/geo/feature.ts';
import { hashes } from './commands/hashes/feature.ts';
import { hyperloglog } from './commands/hyperloglog/feature.ts';
import { extraKeyCommands } from './commands/keys/extra-commands.ts';
import { lists } from './commands/lists/feature.ts';
import { sets } from './commands/sets/feature.ts';
import { sortedSets } from './commands/sorted-sets/feature.ts';
import { streams } from './commands/streams/feature.ts';
import { extraStringCommands } from './commands/strings/extra-commands.ts';
import { MEMORY } from './eviction/memory-command.ts';
import { collectionAsCommands } from './persistence/aof/collection-commands.ts';
import { provideCollectionFormats } from './persistence/collection-formats.ts';
import { extraPersistenceCommands } from './persistence/extra-commands.ts';
import { readCollection } from './persistence/rdb/read-collection.ts';
import { codeOfCollection, writeCollection } from './persistence/rdb/write-collection.ts';
import { scriptingCommands } from './scripting/commands.ts';
import { tracking } from './tracking/feature.ts';

provideCollectionFormats({
  read: readCollection,
  codeOf: codeOfCollection,
  write: writeCollection,
  asCommands: collectionAsCommands,
});

completeEngine([
  {
    commands: [
      diagnosticCommands,
      debugCommands,
      { group: 'server', commands: [ACL, MEMORY] },
      ...scriptingCommands,
      ...extraPersistenceCommands,
      extraStringCommands,
      ...extraKeyCommands,
    ],
  },
  tracking,
  geo,
  streams,
  lists,
  sortedSets,
  bitmaps,
  hyperloglog,
  hashes,
  sets,
  cluster,
]);
