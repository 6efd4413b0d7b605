import type { Feature } from '../server/feature.ts';
import { ClientUpkeep } from './client-upkeep.ts';
import { connectionCommands } from './connection-commands.ts';
import { debugCommands } from './debug/commands.ts';
import { addInfoSections } from './info-sections.ts';
import { Spikes } from './latency/spikes.ts';
import { renamingSection } from './renaming.ts';
import { serverCommands } from './server-commands.ts';
import { SlowLog } from './slowlog.ts';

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
  },
};
