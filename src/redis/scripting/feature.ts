import { debugActions } from '../admin/debug-actions.ts';
import { humanBytes } from '../eviction/memory-info.ts';
import { Libraries } from '../persistence/libraries.ts';
import { OK } from '../protocol/reply.ts';
import type { Feature } from '../server/feature.ts';
import type { InfoFields } from '../server/info.ts';
import type { Server } from '../server/server.ts';
import { CALL_COMMANDS } from './calls.ts';
import { Engine } from './engine.ts';
import { FUNCTION } from './function-command.ts';
import { Functions } from './functions.ts';
import { Runner } from './runner.ts';
import { SCRIPT } from './script-command.ts';
import { Scripts } from './scripts.ts';

/** What Redis's two Lua states hold before any script has come. Ours are made on first use. */
const IDLE_STATE_BYTES = { eval: 31_744, function: 32_768 };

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

function memoryFields(server: Server, engine: Engine): InfoFields {
  const evalBytes = engine.usedBytes('eval') ?? IDLE_STATE_BYTES.eval;
  const functionBytes = engine.usedBytes('function') ?? IDLE_STATE_BYTES.function;
  const functions = server.existingPart(Functions);
  return {
    used_memory_lua: evalBytes,
    used_memory_vm_eval: evalBytes,
    used_memory_lua_human: humanBytes(evalBytes),
    number_of_cached_scripts: server.existingPart(Scripts)?.count ?? 0,
    number_of_functions: functions?.count ?? 0,
    number_of_libraries: functions?.libraries.size ?? 0,
    used_memory_vm_functions: functionBytes,
    used_memory_vm_total: evalBytes + functionBytes,
    used_memory_vm_total_human: humanBytes(evalBytes + functionBytes),
  };
}

export const scripting: Feature = {
  commands: [{ group: 'scripting', commands: [...CALL_COMMANDS, SCRIPT, FUNCTION] }, debugCommands],
  install(server) {
    if (server.isSentinel) return;
    const engine = server.part(Engine);
    server.info.add('Memory', () => memoryFields(server, engine));
    server.part(Libraries).store = {
      sources: () => server.existingPart(Functions)?.sources ?? [],
      isReady: () => engine.isReady(),
      replaceAll: (sources) => server.part(Functions).restore(sources, 'flush'),
    };
  },
};
