import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { encodeCommand, encodeReply } from '../../src/redis/protocol/encode.ts';
import { ReplyParser } from '../../src/redis/protocol/reply-parser.ts';
import { startRedis } from './redis-server.ts';

// Gives real Redis each script of the recording, and writes down what it answers in RESP3.
// To add a case, add its script there with any answer and run this.
const RECORDING = new URL('../../src/redis/scripting/recorded-from-redis.jsonl', import.meta.url);

const redis = await startRedis();
const socket = connect(redis.port, '127.0.0.1').setEncoding('latin1');
const parser = new ReplyParser();

async function ask(args: string[]): Promise<string> {
  socket.write(encodeCommand(args), 'latin1');
  for (;;) {
    parser.feed(((await once(socket, 'data')) as [string])[0]);
    const reply = parser.next();
    if (reply !== undefined) return encodeReply(reply, 3);
  }
}

await ask(['HELLO', '3']);
let recording = '';
for (const line of readFileSync(RECORDING, 'utf8').trim().split('\n')) {
  const [script] = JSON.parse(line) as [string];
  recording += `${JSON.stringify([script, await ask(['EVAL', script, '0'])])}\n`;
}
writeFileSync(RECORDING, recording);
socket.destroy();
await redis.stop();
