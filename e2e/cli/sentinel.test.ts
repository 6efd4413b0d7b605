import { once } from 'node:events';
import { Redis } from 'ioredis';
import { expect, onTestFinished, test } from 'vitest';
import { serve } from './serve.ts';

test('ioredis in Sentinel mode carries on through a failover', async () => {
  const served = await serve({
    version: 1,
    topology: { mode: 'sentinel', sentinelConfig: { 'down-after-milliseconds': 1000 } },
  });
  onTestFinished(() => served.stop().then(() => {}));
  const { ports } = served;
  const sentinels = ['s1', 's2', 's3'].map((name) => ({ host: '127.0.0.1', port: ports[name] }));
  const client = new Redis({
    sentinels,
    name: 'mymaster',
    maxRetriesPerRequest: null,
    retryStrategy: () => 100,
  });
  const listener = new Redis(sentinels[0]);
  onTestFinished(() => [client, listener].forEach((each) => each.disconnect()));
  // Refused connections are expected while the master is down.
  client.on('error', () => {});
  await listener.subscribe('+switch-master');
  const switched = once(listener, 'message');

  expect(await client.incr('visits')).toBe(1);
  expect(await client.wait(2, 0)).toBe(2);
  expect(client.stream.remotePort).toBe(ports.m1);
  const closed = once(client, 'close');
  served.act('kill: m1');
  await closed.catch(() => {});

  expect(await client.incr('visits')).toBe(2);
  const newPort = client.stream.remotePort;
  expect([ports.r1, ports.r2]).toContain(newPort);
  expect(await switched).toEqual(['+switch-master', `mymaster 127.0.0.1 ${ports.m1} 127.0.0.1 ${newPort}`]);
});
