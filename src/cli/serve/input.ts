import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { LIMITS } from '../../lab/limits.ts';
import { refuse } from '../../lab/scenario/problems.ts';

/** The lines of a stream as they come, decoded as `decodeText` does a file. */
export function linesOf(source: AsyncIterable<Uint8Array>): AsyncIterable<string> {
  return createInterface({ input: Readable.from(textOf(source)), crlfDelay: Infinity });
}

async function* textOf(source: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  let lineBytes = 0;
  for await (const chunk of source) {
    decoder ??= new TextDecoder(getBOMEncoding(chunk) ?? 'utf-8');
    const text = decoder.decode(chunk, { stream: true });
    // readline would keep an endless line until memory ran out.
    lineBytes = text.includes('\n') ? 0 : lineBytes + chunk.length;
    if (lineBytes > LIMITS.fileBytes) refuse('a line of the input is too long to be an action');
    yield text;
  }
}
