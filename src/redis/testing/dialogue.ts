import { type PlainReply, toPlain } from '../protocol/plain.ts';
import { ReplyParser } from '../protocol/reply-parser.ts';
import type { Reply } from '../protocol/reply.ts';
import type { TestClient, TestNode } from './bench.ts';

export type Dialogue = readonly (readonly [line: string, reply: PlainReply])[];

/** Runs the lines and gives them back with the replies they got, to compare with those expected. */
export function replay(client: TestClient, dialogue: Dialogue): Dialogue {
  return dialogue.map(([line]) => [line, client.run(line)]);
}

/** A growing list of what the client's server hands to replicas and the AOF, one line per command. */
export function recordEffects({ bench }: TestClient, name = 'redis'): string[] {
  const lines: string[] = [];
  const parser = new ReplyParser();
  (bench.nodes.get(name) as TestNode).server.hooks.propagated.on((bytes) => {
    parser.feed(bytes);
    lines.push((toPlain(parser.next() as Reply) as string[]).join(' '));
  });
  return lines;
}
