/**
 * What work costs on the server's thread, in nanoseconds at `cpu: 1`. A small unpipelined GET adds
 * up to about 8 µs and a pipelined one to under 2 µs, as on real Redis; the system calls dominate.
 */
export const Cost = {
  read: 3000,
  write: 3200,
  /** Through a socket, either way. */
  byte: 0.3,
  /** Parsing, checks and bookkeeping. */
  dispatch: 1200,
  /** The least that a handler takes. */
  command: 400,
  /** Each argument, each item of a reply, and each element that a command passes over. */
  element: 60,
  /** Reaching a key or an element that is not in the processor's cache. */
  lookup: 400,
  /** Freeing a key and its value. */
  free: 1300,
  /** Expiring or evicting one key. */
  discard: 1000,
  accept: 25_000,
  cron: 15_000,
} as const;
