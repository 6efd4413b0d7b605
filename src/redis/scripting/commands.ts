import { debugActions } from '../admin/debug-actions.ts';
import type { CommandGroup } from '../commands/command.ts';
import { OK } from '../protocol/reply.ts';
import { CALL_COMMANDS } from './calls.ts';
import { FUNCTION } from './function-command.ts';
import { Runner } from './runner.ts';
import { SCRIPT } from './script-command.ts';

const debugCommands = debugActions([
  {
    name: 'set-disable-deny-scripts',
    arity: 3,
    syntax: '0 | 1',
    summary: 'With 1, scripts may send commands that are otherwise closed to them.',
    run: ({ server }, args) => {
      server.part(Runner).allowsAnyCommand = Boolean(parseInt(args[2], 10));
      return OK;
    },
  },
]);

export const scriptingCommands: readonly CommandGroup[] = [
  { group: 'scripting', commands: [...CALL_COMMANDS, SCRIPT, FUNCTION] },
  debugCommands,
];
