import type { Bytes } from '../../sim/bytes.ts';
import { ReplyError } from '../protocol/reply.ts';
import type { Server } from '../server/server.ts';
import { stringBytes } from '../store/allocation.ts';
import { Engine } from './engine.ts';
import type { Registration } from './lua/register-function.ts';
import { parseLibrary } from './shebang.ts';

const LIBRARY_RECORD_BYTES = 32;
const FUNCTION_RECORD_BYTES = 80;

export interface Library {
  readonly name: Bytes;
  readonly source: Bytes;
  readonly functions: readonly Registration[];
}

/** What happens to the libraries that are there already. */
export type Policy = 'append' | 'replace' | 'flush';

/** The function libraries. A change to them takes effect whole, or throws and changes nothing. */
export class Functions {
  libraries: ReadonlyMap<Bytes, Library> = new Map();
  /** In lower case. */
  private byName = new Map<Bytes, Registration>();
  private memoryBytes = 0;

  constructor(readonly server: Server) {
    server.memory.track('functions', () => this.memoryBytes);
  }

  get count(): number {
    return this.byName.size;
  }

  get sources(): Bytes[] {
    return Array.from(this.libraries.values(), (library) => library.source);
  }

  find(name: Bytes): Registration | undefined {
    return this.byName.get(name) ?? this.byName.get(name.toLowerCase());
  }

  /** Returns its name. */
  load(source: Bytes, replaces: boolean): Bytes {
    const { name } = parseLibrary(source);
    if (!replaces && this.libraries.has(name)) throw new ReplyError(`ERR Library '${name}' already exists`);
    this.restore([source], 'replace');
    return name;
  }

  restore(sources: readonly Bytes[], policy: Policy): void {
    const added = new Map<Bytes, Library>();
    const before = [...this.libraries.values()];
    try {
      for (const source of sources) this.compileInto(added, source);
      const taken = policy === 'append' && before.find(({ name }) => added.has(name));
      if (taken) throw new ReplyError(`ERR Library ${taken.name} already exists`);
      const kept = policy === 'flush' ? [] : before.filter(({ name }) => !added.has(name));
      this.adopt([...kept, ...added.values()]);
    } finally {
      this.releaseUnused([...before, ...added.values()]);
    }
  }

  delete(name: Bytes): void {
    const library = this.libraries.get(name);
    if (!library) throw new ReplyError('ERR Library not found');
    this.adopt([...this.libraries.values()].filter((other) => other !== library));
    this.releaseUnused([library]);
  }

  private compileInto(libraries: Map<Bytes, Library>, source: Bytes): void {
    const { name, body } = parseLibrary(source);
    if (libraries.has(name)) throw new ReplyError(`ERR Library '${name}' already exists`);
    const interpreter = this.server.part(Engine).interpreter('function');
    try {
      const functions = interpreter.loadLibrary(body);
      if (functions.length === 0) throw new ReplyError('ERR No functions registered');
      libraries.set(name, { name, source, functions });
    } finally {
      this.server.host.work(interpreter.collectCost());
    }
  }

  private adopt(libraries: readonly Library[]): void {
    const byName = new Map<Bytes, Registration>();
    let memoryBytes = 0;
    for (const { name, source, functions } of libraries) {
      memoryBytes += LIBRARY_RECORD_BYTES + stringBytes(name.length) + stringBytes(source.length);
      for (const each of functions) {
        if (byName.has(each.name.toLowerCase()))
          throw new ReplyError(`ERR Function ${each.name} already exists`);
        byName.set(each.name.toLowerCase(), each);
        memoryBytes += FUNCTION_RECORD_BYTES + stringBytes(each.name.length);
      }
    }
    this.libraries = new Map(libraries.map((library) => [library.name, library]));
    this.byName = byName;
    this.memoryBytes = memoryBytes;
  }

  private releaseUnused(libraries: readonly Library[]): void {
    for (const library of libraries) {
      if (this.libraries.get(library.name) === library) continue;
      for (const { reference } of library.functions)
        this.server.part(Engine).interpreter('function').release(reference);
    }
  }
}
