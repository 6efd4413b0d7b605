import { secondsSince } from '../server/seconds.ts';
import type { Server } from '../server/server.ts';

export function hasTimedOut(server: Server, lastHeardMs: number): boolean {
  return secondsSince(server, lastHeardMs) > server.config.values['repl-timeout'];
}
