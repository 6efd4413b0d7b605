import type { CommandGroup } from '../command.ts';
import { commandGroup } from '../group.ts';
import { counterCommands } from './counters.ts';
import { lcsCommand } from './lcs.ts';
import { rangeCommands } from './ranges.ts';

export const extraStringCommands: CommandGroup = commandGroup(
  'string',
  'string',
  rangeCommands,
  counterCommands,
  [lcsCommand],
);
