import { Cluster } from 'ioredis';
import { expect, onTestFinished, test } from 'vitest';
import { serve } from './serve.ts';

test('ioredis in Cluster mode carries on through a failover', async () => {
  const served = await serve({
    version: 1,
    topology: { mode: 'cluster', config: { 'cluster-node-timeout': 1000 } },
  });
  onTestFinished(() => served.stop().then(() => {}));
  const { ports } = served;
  const client = new Cluster([{ host: '127.0.0.1', port: ports.m2 }], { maxRedirections: 200 });
  onTestFinished(() => client.disconnect());
  const masterPorts = () => new Set(client.nodes('master').map(({ options }) => options.port));

  // One key for each master; `b` is on the first.
  const keys = ['b', 'c', 'a'];
  expect(await Promise.all(keys.map((key) => client.incr(key)))).toEqual([1, 1, 1]);
  expect(masterPorts()).toEqual(new Set([ports.m1, ports.m2, ports.m3]));
  const doomed = client.nodes('master').find(({ options }) => options.port === ports.m1);
  expect(await doomed?.wait(1, 0)).toBe(1);
  const lost = new Promise((resolve) => doomed?.once('end', resolve));
  served.act('kill: m1');
  await lost;

  expect(await client.incr('b')).toBe(2);
  expect(await Promise.all(keys.map((key) => client.get(key)))).toEqual(['2', '1', '1']);
  expect(masterPorts()).toContain(ports.r1);
});
