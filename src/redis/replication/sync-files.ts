import type { Server } from '../server/server.ts';

/** `rdb-del-sync-files` applies only to a server that otherwise writes no data to disk. */
export function keepsNoFiles({ config: { values } }: Server): boolean {
  return values['rdb-del-sync-files'] && values.save.length === 0 && !values.appendonly;
}
