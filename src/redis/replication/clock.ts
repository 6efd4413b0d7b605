import type { Server } from '../server/server.ts';

/** Replication compares whole seconds of the wall clock, so each of its timeouts is up to 1 s off. */
export function secondsSince(server: Server, thenMs: number): number {
  return Math.floor(server.host.wallMs() / 1000) - Math.floor(thenMs / 1000);
}

export function hasTimedOut(server: Server, lastHeardMs: number): boolean {
  return secondsSince(server, lastHeardMs) > server.config.values['repl-timeout'];
}
