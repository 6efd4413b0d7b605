import type { Bytes } from '../../sim/bytes.ts';

export interface LibraryStore {
  sources(): readonly Bytes[];
  /** False while the script engine is on its way. It is asked again in a later turn. */
  isReady(): boolean;
  /** Throws a ReplyError for a library that does not compile. An empty list needs no engine. */
  replaceAll(sources: readonly Bytes[]): void;
}

/** Function libraries are saved with the keys. Scripting puts its store here. */
export class Libraries {
  store: LibraryStore | undefined;

  get sources(): readonly Bytes[] {
    return this.store?.sources() ?? [];
  }
}
