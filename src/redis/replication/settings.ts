import { secondsSince } from '../server/seconds.ts';
import type { Server } from '../server/server.ts';

/** By `repl-timeout`, which both ends of a link apply. */
export function hasTimedOut(server: Server, lastHeardMs: number): boolean {
  return secondsSince(server, lastHeardMs) > server.config.values['repl-timeout'];
}

/** `rdb-del-sync-files` applies only to a server that otherwise writes no data to disk. */
export function keepsNoFiles({ config: { values } }: Server): boolean {
  return values['rdb-del-sync-files'] && values.save.length === 0 && !values.appendonly;
}
