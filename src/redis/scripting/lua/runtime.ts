import { readLuaBinary } from '#lua-binary';
import type { Bytes } from '../../../sim/bytes.ts';
import type { Server } from '../../server/server.ts';
import { type Dialect, Interpreter } from './interpreter.ts';
import { Rand48 } from './libraries/random.ts';
import { LuaMachine } from './machine.ts';
import { sha1Hex } from './redis-api.ts';

export interface ServerLua {
  sha1Hex(bytes: Bytes): string;
  newInterpreter(dialect: Dialect): Interpreter;
}

/** Lua, as the rest of the engine has it. This module and all that it imports load on first use. */
export class Runtime {
  private constructor(private readonly machine: LuaMachine) {}

  static async load(): Promise<Runtime> {
    return new Runtime(new LuaMachine(await WebAssembly.compile(await readLuaBinary())));
  }

  get heapBytes(): number {
    return this.machine.wasm.bytes.length;
  }

  forServer(server: Server): ServerLua {
    // A server's scripts and functions draw from one `math.random`, as in Redis.
    const random = new Rand48();
    return {
      sha1Hex,
      newInterpreter: (dialect) => new Interpreter(this.machine, { server, random }, dialect),
    };
  }
}
