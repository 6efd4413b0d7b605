import { once } from 'node:events';
import { Queue, QueueEvents, Worker } from 'bullmq';
import { Redis } from 'ioredis';
import { createClient, WatchError } from 'redis';
import Redlock from 'redlock';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { type Served, serve } from './serve.ts';

const host = '127.0.0.1';
const EVERY_BYTE = Buffer.from(Array.from({ length: 256 }, (_, byte) => byte));

let served: Served;
let port: number;
beforeAll(async () => {
  served = await serve();
  port = served.ports.m1;
});
afterAll(() => served.stop());

function ioredis(options = {}): Redis {
  const client = new Redis({ host, port, ...options });
  onTestFinished(() => client.disconnect());
  return client;
}

async function nodeRedis(RESP: 2 | 3, options = {}) {
  const client = await createClient({ socket: { host, port }, RESP, ...options }).connect();
  onTestFinished(() => client.destroy());
  return client;
}

describe.each([2, 3] as const)('in RESP%i', (protocol) => {
  test('node-redis stores, scans, watches, scripts, blocks and subscribes', async () => {
    const [client, other] = [
      await nodeRedis(protocol, { database: protocol }),
      await nodeRedis(protocol, { database: protocol }),
    ];
    expect(await client.clientInfo()).toMatchObject({ db: protocol, resp: protocol });
    await client.hSet('user', { name: 'Zoë', visits: 1 });
    await client.zAdd('board', { value: 'a', score: 1.5 });
    expect(await client.hGetAll('user')).toEqual({ name: 'Zoë', visits: '1' });
    expect(await client.zRangeWithScores('board', 0, -1)).toEqual([{ value: 'a', score: 1.5 }]);
    const keys = [];
    for await (const batch of client.scanIterator({ COUNT: 1 })) keys.push(...batch);
    expect(new Set(keys)).toEqual(new Set(['user', 'board']));

    await client.watch('n');
    await other.set('n', 1);
    await expect(client.multi().incr('n').exec()).rejects.toThrow(WatchError);
    expect(await client.multi().incr('n').get('n').exec()).toEqual([2, '2']);
    expect(await client.eval('return redis.call("INCR", KEYS[1])', { keys: ['n'] })).toBe(3);

    const popped = other.blPop('jobs', 0);
    await client.rPush('jobs', 'first');
    expect(await popped).toEqual({ key: 'jobs', element: 'first' });
    const heard = [];
    await other.pSubscribe('news.*', (message, channel) => heard.push([channel, message]));
    await client.publish('news.1', 'hello');
    await expect.poll(() => heard).toEqual([['news.1', 'hello']]);
  });

  test('ioredis pipelines, keeps bytes, defines commands, reads groups and subscribes', async () => {
    const [client, other] = [ioredis({ protocol, db: protocol + 2 }), ioredis({ protocol })];
    expect(await client.client('INFO')).toContain(`resp=${protocol}`);
    expect(await client.pipeline().set('bytes', EVERY_BYTE).getBuffer('bytes').incr('bytes').exec()).toEqual([
      [null, 'OK'],
      [null, EVERY_BYTE],
      [expect.objectContaining({ message: 'ERR value is not an integer or out of range' })],
    ]);
    client.defineCommand('measure', { numberOfKeys: 1, lua: 'return #redis.call("GET", KEYS[1])' });
    expect([await client.measure('bytes'), await client.measure('bytes')]).toEqual([256, 256]);

    await client.xgroup('CREATE', 'log', 'readers', '$', 'MKSTREAM');
    const id = await client.xadd('log', '*', 'field', 'value');
    expect(await client.xreadgroup('GROUP', 'readers', 'me', 'STREAMS', 'log', '>')).toEqual([
      ['log', [[id, ['field', 'value']]]],
    ]);
    await other.subscribe('chat');
    const message = once(other, 'message');
    await client.publish('chat', 'hello');
    expect(await message).toEqual(['chat', 'hello']);
  });
});

test("node-redis's own cache is told when a key changes", async () => {
  const [client, other] = [await nodeRedis(3, { clientSideCache: { ttl: 0 } }), await nodeRedis(3)];
  await other.set('cached', 'old');
  expect([await client.get('cached'), await client.get('cached')]).toEqual(['old', 'old']);
  expect(client.clientSideCache.stats().hitCount).toBe(1);
  await other.set('cached', 'new');
  await expect.poll(() => client.get('cached')).toBe('new');
});

test('BullMQ delays a job, retries one until it works and gives up on another', async () => {
  const connection = { host, port };
  const queue = new Queue('mail', { connection });
  const events = new QueueEvents('mail', { connection, lastEventId: '0' });
  const worker = new Worker(
    'mail',
    ({ data, attemptsMade }) =>
      attemptsMade < data.failures ? Promise.reject(new Error('bounced')) : Promise.resolve(attemptsMade),
    { connection },
  );
  onTestFinished(() => Promise.all([worker.close(), events.close(), queue.close()]).then(() => {}));
  const retries = { attempts: 3, backoff: { type: 'exponential', delay: 20 } };
  const late = await queue.add('late', { failures: 0 }, { delay: 300 });
  const flaky = await queue.add('flaky', { failures: 2 }, retries);
  const doomed = await queue.add('doomed', { failures: 3 }, retries);

  await expect(doomed.waitUntilFinished(events)).rejects.toThrow('bounced');
  expect([await flaky.waitUntilFinished(events), await late.waitUntilFinished(events)]).toEqual([2, 0]);
  expect((await queue.getJob(late.id)).processedOn - late.timestamp).toBeGreaterThanOrEqual(300);
  expect(await queue.getJobCounts()).toMatchObject({ completed: 2, failed: 1, delayed: 0, active: 0 });
});

test('Redlock excludes, extends, releases and expires', async () => {
  const redlock = new Redlock([ioredis()], { retryCount: 0 });
  const lock = await redlock.lock('door', 30_000);
  await expect(redlock.lock('door', 1000)).rejects.toThrow('attempts to lock the resource');
  await lock.extend(60_000);
  expect(await ioredis().pttl('door')).toBeGreaterThan(30_000);
  await lock.unlock();

  const patient = new Redlock([ioredis()], { retryCount: 100, retryDelay: 50, retryJitter: 0 });
  const abandoned = await patient.lock('door', 300);
  await patient.lock('door', 30_000);
  await expect(abandoned.unlock()).rejects.toThrow('Unable to fully release');
});
