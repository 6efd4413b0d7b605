import type { Bytes } from '../../sim/bytes.ts';
import { Callee, type Endpoint } from '../../sim/endpoint.ts';
import type { Process } from '../../sim/process.ts';
import type { Segment } from '../../sim/segment.ts';
import { MILLISECOND } from '../../sim/time.ts';
import type { World } from '../world/world.ts';
import { shortened, type WatchedKey } from './watched-key.ts';

/** A write to the watched key, on its way to a server. */
export interface WatchedWrite {
  /** Such as `SET price 13`. */
  command: string;
  /** What the server held when it was sent. */
  replaces: string | undefined;
}

/** Labels that came faster than this could not be read. */
const GAP_NS = 400 * MILLISECOND;
const LONGEST_PACKET = 16_384;
const COMMAND_NAME = /\*(\d+)\r\n\$\d+\r\n(\w+)\r\n\$\d+$/;
const FIRST_ARGUMENT = /^\$\d+\r\n(.*)/;

/** Finds the writes to the watched key on the wire: a client's SET, and whatever a master passes to a replica. */
export class WatchedWrites {
  private readonly nextNs = new WeakMap<Process | Endpoint, number>();
  private sought = { key: '', bytes: '' };

  constructor(
    private readonly world: World,
    private readonly watched: WatchedKey,
  ) {}

  in({ from, payload, sentNs }: Segment): WatchedWrite | undefined {
    const { key } = this.watched;
    if (key === undefined || typeof payload !== 'string' || payload.length > LONGEST_PACKET) return undefined;
    const isStream = from.purpose === 'replication';
    if (!isStream && (from.purpose !== 'client' || from instanceof Callee)) return undefined;
    if (key !== this.sought.key) this.sought = { key, bytes: `\r\n${key}\r\n` };
    const at = payload.indexOf(this.sought.bytes);
    const source = isStream ? from : from.process;
    if (at < 0 || sentNs < (this.nextNs.get(source) ?? 0)) return undefined;
    const [, wordCount, name] = COMMAND_NAME.exec(payload.slice(Math.max(0, at - 48), at)) ?? [];
    if (!name || (!isStream && name !== 'SET')) return undefined;
    this.nextNs.set(source, sentNs + GAP_NS);
    const rest = at + this.sought.bytes.length;
    const argument =
      Number(wordCount) > 2 ? FIRST_ARGUMENT.exec(payload.slice(rest, rest + 48))?.[1] : undefined;
    const words: Bytes[] = argument === undefined ? [name, key] : [name, key, argument];
    const server = this.world.nodes.get(from.otherEnd.process.name)?.server;
    return { command: words.map(shortened).join(' '), replaces: server && this.watched.valueOn(server) };
  }
}
