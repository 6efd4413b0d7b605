import type { collectionAsCommands } from './aof/collection-commands.ts';
import type { readCollection } from './rdb/read-collection.ts';
import type { codeOfCollection, writeCollection } from './rdb/write-collection.ts';

interface CollectionFormats {
  read: typeof readCollection;
  codeOf: typeof codeOfCollection;
  write: typeof writeCollection;
  asCommands: typeof collectionAsCommands;
}

/** How values other than strings are saved. These come with the commands that make such values. */
export let collectionFormats: CollectionFormats;

export function provideCollectionFormats(formats: CollectionFormats): void {
  collectionFormats = formats;
}
