import { type Bytes, toText } from '../../sim/bytes.ts';
import type { Process } from '../../sim/process.ts';
import type { RedisNode } from '../world/redis-node.ts';
import type { World } from '../world/world.ts';

/** A server that refuses to start gives the cause in one line, and may end with another. */
const LINES_KEPT = 2;

/** What each node last warned of, to be quoted when it has exited. */
export class LastWarnings {
  private readonly lines = new WeakMap<Process, Bytes[]>();

  constructor({ simulation }: World) {
    simulation.logged.on((running, text, level) => {
      if (level === 'warning')
        this.lines.set(running, [...(this.lines.get(running) ?? []), text].slice(-LINES_KEPT));
    });
  }

  of({ process }: RedisNode): string {
    return toText((process && this.lines.get(process))?.join(' ') ?? '');
  }
}
