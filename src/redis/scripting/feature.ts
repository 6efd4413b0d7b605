import { humanBytes } from '../eviction/memory-info.ts';
import { Libraries } from '../persistence/libraries.ts';
import type { Feature } from '../server/feature.ts';
import type { InfoFields } from '../server/info.ts';
import type { Server } from '../server/server.ts';
import { scriptingCommands } from './commands.ts';
import { Engine } from './engine.ts';
import { Functions } from './functions.ts';
import { Scripts } from './scripts.ts';

/** What Redis's two Lua states hold before any script has come. Ours are made on first use. */
const IDLE_STATE_BYTES = { eval: 31_744, function: 32_768 };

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
  commands: scriptingCommands,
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
