import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { encodeCommand } from '../src/redis/protocol/encode.ts';
import { ReplyParser } from '../src/redis/protocol/reply-parser.ts';
import type { Reply } from '../src/redis/protocol/reply.ts';
import { redisProgram } from './redis-server.ts';

const PATIENCE_MS = 40_000;
const POLL_MS = 100;

export type Ask = (args: readonly string[]) => Promise<Reply>;

/** One connection, for one command at a time. Replies keep their RESP types. It ends with the server. */
export function askerOf(port: number): Ask {
  const socket = connect(port, '127.0.0.1').setEncoding('latin1');
  const parser = new ReplyParser();
  socket.on('data', (bytes: string) => parser.feed(bytes)).on('error', () => {});
  return async (args) => {
    socket.write(encodeCommand(args), 'latin1');
    let reply: Reply | undefined;
    while ((reply = parser.next()) === undefined) await once(socket, 'data');
    return reply;
  };
}

/** What real redis-cli prints for these lines. */
export function askWithCli(port: number, lines: string): string {
  const args = ['-h', '127.0.0.1', '-p', String(port)];
  return execFileSync(redisProgram('redis-cli'), args, {
    input: lines,
    encoding: 'latin1',
    stdio: 'pipe',
  }).trim();
}

export async function until(what: string, isSo: () => boolean | Promise<boolean>): Promise<void> {
  const deadlineMs = performance.now() + PATIENCE_MS;
  while (!(await isSo())) {
    assert(performance.now() < deadlineMs, `Still waiting for ${what}`);
    await sleep(POLL_MS);
  }
}
