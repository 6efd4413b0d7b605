import { readFileSync, writeFileSync } from 'node:fs';
import { encodeReply } from '../src/redis/protocol/encode.ts';
import { askerOf } from './asking.ts';
import { startRedis } from './redis-server.ts';

// Gives real Redis each script of the recording, and writes down what it answers in RESP3.
// To add a case, add its script there with any answer and run this.
const RECORDING = new URL('../src/redis/scripting/recorded-from-redis.jsonl', import.meta.url);

const redis = await startRedis();
const ask = askerOf(redis.port);
await ask(['HELLO', '3']);
let recording = '';
for (const line of readFileSync(RECORDING, 'utf8').trim().split('\n')) {
  const [script] = JSON.parse(line) as [string];
  recording += `${JSON.stringify([script, encodeReply(await ask(['EVAL', script, '0']), 3)])}\n`;
}
writeFileSync(RECORDING, recording);
await redis.stop();
