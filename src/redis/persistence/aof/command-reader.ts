import { type Bytes, detached } from '../../../sim/bytes.ts';

/** Why there is no next command: the file ends cleanly, ends in the middle of one, or is not RESP. */
export type Stop = 'end' | 'torn' | 'malformed';

/** Reads the commands of an AOF. Unlike a client's, they are never inline, and `#` starts a comment. */
export class CommandReader {
  constructor(
    private readonly source: Bytes,
    public position: number,
  ) {}

  next(): Bytes[] | Stop {
    const { source } = this;
    while (source[this.position] === '#') if (this.line() === undefined) return 'torn';
    if (this.position === source.length) return 'end';
    const count = this.count('*');
    if (typeof count === 'string') return count;
    if (count < 1) return 'malformed';
    const args: Bytes[] = [];
    while (args.length < count) {
      const length = this.count('$');
      if (typeof length === 'string') return length;
      const end = this.position + length;
      if (end + 2 > source.length) return 'torn';
      args.push(detached(source.slice(this.position, end)));
      this.position = end + 2;
    }
    return args;
  }

  private count(marker: string): number | Stop {
    if (this.position < this.source.length && this.source[this.position] !== marker) return 'malformed';
    const line = this.line();
    if (line === undefined) return 'torn';
    const count = Number.parseInt(line, 10);
    return count >= 0 ? count : 'malformed';
  }

  /** Without its first byte. */
  private line(): Bytes | undefined {
    const start = this.position + 1;
    const end = this.source.indexOf('\n', start);
    if (end < 0) return undefined;
    this.position = end + 1;
    return this.source.slice(start, end);
  }
}
