/** What cluster work costs beyond its system calls, in nanoseconds at `cpu: 1`. */
export const BusCost = {
  /** Writing or reading a header, with its 2 kB map of slots. */
  header: 2000,
  gossipEntry: 200,
  dial: 25_000,
  /** Creating and renaming nodes.conf, and going over all slots to write it. */
  file: 100_000,
  fileLine: 1000,
  /** Each node, at each tick. */
  visit: 60,
} as const;
