import type { CommandGroup } from '../commands/command.ts';
import { COMMAND } from './introspection/commands.ts';
import { LATENCY } from './latency/commands.ts';
import { MODULE } from './modules.ts';
import { MONITOR } from './monitor.ts';
import { SLOWLOG } from './slowlog.ts';

export const diagnosticCommands: CommandGroup = {
  group: 'server',
  commands: [COMMAND, MONITOR, SLOWLOG, LATENCY, MODULE],
};
