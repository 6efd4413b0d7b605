/** In nanoseconds at `cpu: 1`, from real Redis saving, loading and forking a million small keys. */
export const PersistenceCost = {
  fork: 150_000,
  /** Copying the page tables, for each byte of memory in use. */
  forkByte: 0.016,
  /** A page fault and the copy that it makes. */
  copyPage: 1500,
  saveKey: 150,
  loadKey: 260,
  /** Either way, for each byte that the data takes in memory. */
  dataByte: 2,
  replayCommand: 800,
  /** A `write` to a file, and each byte of it. */
  fileWrite: 3000,
  fileByte: 0.5,
} as const;
