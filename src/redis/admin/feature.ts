import type { Feature } from '../server/feature.ts';
import { ClientUpkeep } from './client-upkeep.ts';
import { connectionCommands } from './connection-commands.ts';
import { debugCommands } from './debug/commands.ts';
import { addInfoSections } from './info-sections.ts';
import { Spikes } from './latency/spikes.ts';
import { renamingSection } from './renaming.ts';
import { serverCommands } from './server-commands.ts';
import { SlowLog } from './slowlog.ts';

const SMALLEST_BACKLOG_BYTES = 16 * 1024;

export const admin: Feature = {
  commands: [connectionCommands, serverCommands, debugCommands],
  prepare(server) {
    server.config.sections.set('rename-command', renamingSection(server));
    addInfoSections(server);
  },
  install(server) {
    server.part(ClientUpkeep);
    if (server.isSentinel) return;
    server.part(SlowLog);
    server.part(Spikes);
    // Redis rounds this up in CONFIG SET, and not in a file.
    server.config.onChange('repl-backlog-size', (bytes) => {
      if (bytes < SMALLEST_BACKLOG_BYTES) server.config.set('repl-backlog-size', SMALLEST_BACKLOG_BYTES);
    });
  },
};
