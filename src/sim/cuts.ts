export interface Cut {
  /** Process names. Traffic from the first group to the second is blocked. */
  from: ReadonlySet<string>;
  to: ReadonlySet<string>;
  isOneWay: boolean;
}

/** Network partitions. They add up, and go by name, so they outlast restarts. */
export class Cuts {
  all: readonly Cut[] = [];

  add(cut: Cut): void {
    this.all = [...this.all, cut];
  }

  clear(): void {
    this.all = [];
  }

  blocks(from: string, to: string): boolean {
    for (let index = 0; index < this.all.length; index++) {
      const cut = this.all[index];
      if (cut.from.has(from) && cut.to.has(to)) return true;
      if (!cut.isOneWay && cut.from.has(to) && cut.to.has(from)) return true;
    }
    return false;
  }
}
