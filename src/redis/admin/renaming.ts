import type { ConfigSection } from '../config/config.ts';
import { BAD_DIRECTIVE } from '../config/file.ts';
import { ConfigError } from '../config/kinds.ts';
import type { Server } from '../server/server.ts';

/** The `rename-command` lines of redis.conf. An empty new name removes the command. */
export function renamingSection(server: Server): ConfigSection {
  return {
    read(words) {
      if (words.length !== 2) throw new ConfigError(BAD_DIRECTIVE);
      const [from, to] = words.map((word) => word.toLowerCase());
      const { byName } = server.commands;
      if (!byName.has(from)) throw new ConfigError('No such command in rename-command');
      if (to !== from && byName.has(to)) throw new ConfigError('Target command name already exists');
      server.commands = server.commands.renamed(from, to);
    },
  };
}
