import { debugActions } from '../admin/debug-actions.ts';
import type { CommandGroup } from '../commands/command.ts';
import { SERVER_COMMANDS } from './commands.ts';
import { DEBUG_ACTIONS } from './debug-actions.ts';
import { DUMP, RESTORE, RESTORE_ASKING } from './dump-commands.ts';

export const extraPersistenceCommands: readonly CommandGroup[] = [
  { group: 'server', commands: [...SERVER_COMMANDS, RESTORE_ASKING] },
  { group: 'generic', commands: [DUMP, RESTORE] },
  debugActions(DEBUG_ACTIONS),
];
