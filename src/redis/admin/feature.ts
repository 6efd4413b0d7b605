import type { Feature } from '../server/feature.ts';
import { connectionCommands } from './connection-commands.ts';
import { addInfoSections } from './info-sections.ts';
import { renamingSection } from './renaming.ts';
import { serverCommands } from './server-commands.ts';

export const admin: Feature = {
  commands: [connectionCommands, serverCommands],
  prepare(server) {
    server.config.sections.set('rename-command', renamingSection(server));
    addInfoSections(server);
  },
};
