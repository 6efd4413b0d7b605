import type { Bytes } from '../../sim/bytes.ts';
import { encodeCommand } from '../protocol/encode.ts';
import type { Hooks } from './hooks.ts';

export type Audience = 'all' | 'replicas' | 'aof';

interface Effect {
  dbIndex: number;
  args: readonly Bytes[];
  audience: Audience;
}

const MULTI = encodeCommand(['MULTI']);
const EXEC = encodeCommand(['EXEC']);
/** Observers only need to hear that a unit wrote, so without replicas or an AOF no more than this is kept. */
const MOST_BYTES_FOR_OBSERVERS = 2 ** 20;
const EFFECT_BYTES = 64;
const ARGUMENT_BYTES = 16;
export const ANY_DATABASE = -1;

/**
 * Collects the effects of one unit of work (a command with all that it nests, expires or evicts)
 * and hands them to replication and the AOF when it ends, inside MULTI if there are several.
 */
export class Propagation {
  /** Above zero while a unit of work is open. */
  depth = 0;
  /** Roughly what its effects take. */
  private pendingBytes = 0;
  private effects: Effect[] = [];
  private consumerCount = 0;

  constructor(private readonly server: { readonly hooks: Hooks; readonly isLoading: boolean }) {}

  /** What replicas and the AOF are still owed of the open unit. */
  get owedBytes(): number {
    return this.consumerCount > 0 ? this.pendingBytes : 0;
  }

  /** For replication and the AOF, which need every effect. Returns the function that stops it. */
  consume(listener: (command: Bytes, dbIndex: number, audience: Audience) => void): () => void {
    const stopListening = this.server.hooks.propagated.on(listener);
    this.consumerCount++;
    return () => {
      stopListening();
      this.consumerCount--;
    };
  }

  add(dbIndex: number, args: readonly Bytes[], audience: Audience = 'all'): void {
    // What an AOF replays was passed on when it first ran.
    if (!this.server.hooks.propagated.isHeard || this.server.isLoading) return;
    if (this.consumerCount === 0 && this.pendingBytes > MOST_BYTES_FOR_OBSERVERS) return;
    this.effects.push({ dbIndex, args, audience });
    this.pendingBytes += EFFECT_BYTES;
    for (let index = 0; index < args.length; index++)
      this.pendingBytes += args[index].length + ARGUMENT_BYTES;
    if (this.depth === 0) this.flush(false);
  }

  enter(): void {
    this.depth++;
  }

  leave(isAtomic = true): void {
    if (--this.depth === 0 && this.effects.length > 0) this.flush(isAtomic && this.effects.length > 1);
  }

  private flush(isTransaction: boolean): void {
    const { effects } = this;
    const { propagated } = this.server.hooks;
    this.effects = [];
    this.pendingBytes = 0;
    if (isTransaction) propagated.emit(MULTI, ANY_DATABASE, 'all');
    for (const { args, dbIndex, audience } of effects)
      propagated.emit(encodeCommand(args), dbIndex, audience);
    if (isTransaction) propagated.emit(EXEC, ANY_DATABASE, 'all');
  }
}
