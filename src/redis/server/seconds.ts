import type { Server } from './server.ts';

/** Redis compares whole seconds of the wall clock, so this is up to 1 s off. */
export function secondsSince(server: Server, thenMs: number): number {
  return Math.floor(server.host.wallMs() / 1000) - Math.floor(thenMs / 1000);
}
