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

export interface Script extends Compiled {
  readonly source: Bytes;
}

function bytesOf({ name, source }: Script): number {
  return DICT_ENTRY_BYTES + SCRIPT_RECORD_BYTES + stringBytes(name.length) + stringBytes(source.length);
}

/** The script cache. Scripts stay until SCRIPT FLUSH, except that later engines keep only so many that came by EVAL. */
export class Scripts {
  private readonly bySha = new Map<string, Script>();
  /** Saves hashing a script each time that EVAL brings it. */
  private readonly bySource = new Map<Bytes, Script>();
  /** Least recently run first. */
  private readonly evictable = new Set<Script>();
  private lastRun: Script | undefined;
  private scriptBytes = 0;

  constructor(private readonly server: Server) {
    server.memory.track('scripts', () => this.scriptBytes + bucketBytes(this.count));
  }

  get count(): number {
    return this.bySha.size;
  }

  find(sha: Bytes): Script | undefined {
    return this.bySha.get(sha) ?? this.bySha.get(sha.toLowerCase());
  }

  /** SCRIPT LOAD. */
  load(source: Bytes): Script {
    const script = this.bySource.get(source) ?? this.compile(source);
    this.evictable.delete(script);
    return script;
  }

  /** EVAL. */
  loadToRun(source: Bytes): Script {
    const known = this.bySource.get(source);
    if (known) return this.noteRun(known);
    const script = this.compile(source);
    const most = this.server.profile.rules.mostEvalScripts;
    if (most < Infinity) this.evictable.add(script);
    for (const oldest of this.evictable) {
      if (this.evictable.size <= most) break;
      this.evict(oldest);
    }
    return (this.lastRun = script);
  }

  noteRun(script: Script): Script {
    if (script !== this.lastRun && this.evictable.delete(script)) this.evictable.add(script);
    return (this.lastRun = script);
  }

  flush(): void {
    this.bySha.clear();
    this.bySource.clear();
    this.evictable.clear();
    this.scriptBytes = 0;
    this.server.part(Engine).discard('eval');
  }

  private compile(source: Bytes): Script {
    const engine = this.server.part(Engine);
    const { flags, body } = parseScript(source);
    const reference = engine.interpreter('eval').compileScript(body);
    const script = { name: engine.loaded.sha1Hex(source), flags, reference, source: detached(source) };
    this.bySha.set(script.name, script);
    this.bySource.set(script.source, script);
    this.scriptBytes += bytesOf(script);
    return script;
  }

  private evict(script: Script): void {
    this.evictable.delete(script);
    this.bySha.delete(script.name);
    this.bySource.delete(script.source);
    this.scriptBytes -= bytesOf(script);
    this.server.part(Engine).interpreter('eval').release(script.reference);
    this.server.stats.evictedScripts++;
  }
}
