import { type Bytes, detached } from '../../sim/bytes.ts';
import type { Server } from '../server/server.ts';
import { bucketBytes, DICT_ENTRY_BYTES, stringBytes } from '../store/allocation.ts';
import { Engine } from './engine.ts';
import { parseScript, type ScriptFlags } from './shebang.ts';

const SCRIPT_RECORD_BYTES = 16;

/** A script or a function, ready to run. */
export interface Compiled {
  /** A script's SHA-1. */
  readonly name: string;
  readonly flags: ScriptFlags;
  readonly reference: number;
}

/** The script cache. Like Redis 7.2's, it keeps every script until SCRIPT FLUSH. */
export class Scripts {
  private readonly bySha = new Map<string, Compiled>();
  /** Saves hashing a script each time that EVAL brings it. */
  private readonly bySource = new Map<Bytes, Compiled>();
  private scriptBytes = 0;

  constructor(private readonly server: Server) {
    server.memory.track('scripts', () => this.scriptBytes + bucketBytes(this.count));
  }

  get count(): number {
    return this.bySha.size;
  }

  find(sha: Bytes): Compiled | undefined {
    return this.bySha.get(sha) ?? this.bySha.get(sha.toLowerCase());
  }

  load(source: Bytes): Compiled {
    const known = this.bySource.get(source);
    if (known) return known;
    const engine = this.server.part(Engine);
    const { flags, body } = parseScript(source);
    const reference = engine.interpreter('eval').compileScript(body);
    const script = { name: engine.loaded.sha1Hex(source), flags, reference };
    this.bySha.set(script.name, script);
    this.bySource.set(detached(source), script);
    this.scriptBytes +=
      DICT_ENTRY_BYTES + SCRIPT_RECORD_BYTES + stringBytes(script.name.length) + stringBytes(source.length);
    return script;
  }

  flush(): void {
    this.bySha.clear();
    this.bySource.clear();
    this.scriptBytes = 0;
    this.server.part(Engine).discard('eval');
  }
}
