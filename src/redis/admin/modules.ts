import type { CommandSpec } from '../commands/command.ts';
import { HELP } from '../commands/help.ts';
import { NO_MODULES } from '../config/file.ts';
import { ReplyError } from '../protocol/reply.ts';

const CHANGE = { arity: -3, flags: 'admin noscript no_async_loading protected' };
const LOADING = {
  ...CHANGE,
  summary: 'Always fails here: modules are native code.',
  run: (): ReplyError => new ReplyError(`ERR Error loading the extension. ${NO_MODULES}.`),
};

export const MODULE: CommandSpec = {
  name: 'module',
  arity: -2,
  flags: '',
  syntax: '',
  summary: 'Manages modules, of which there are none here.',
  subcommands: [
    {
      name: 'list',
      arity: 2,
      flags: 'admin noscript',
      tips: 'nondeterministic_output_order',
      syntax: '',
      summary: 'Gives an empty list.',
      run: () => [],
    },
    { ...LOADING, name: 'load', syntax: 'path [arg [arg ...]]' },
    {
      ...LOADING,
      name: 'loadex',
      syntax: 'path [CONFIG name value [CONFIG name value ...]] [ARGS args [args ...]]',
    },
    {
      ...CHANGE,
      name: 'unload',
      arity: 3,
      syntax: 'name',
      summary: 'Always fails here: none is loaded.',
      run: () => new ReplyError('ERR Error unloading module: no such module with that name'),
    },
    HELP,
  ],
};
