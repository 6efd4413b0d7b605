export const HOT_ID = 1;
/** The version of a row that does not exist. */
export const ABSENT = 0;

/** The database's one table, as it lies on disk: items 1 to `size`, each with a version. */
export class Catalogue {
  private readonly updated = new Map<number, number>();

  constructor(readonly size: number) {}

  versionOf(id: number): number {
    return id < 1 || id > this.size ? ABSENT : (this.updated.get(id) ?? 1);
  }

  update(id: number): number {
    const version = this.versionOf(id);
    if (version !== ABSENT) this.updated.set(id, version + 1);
    return this.versionOf(id);
  }
}
