import { expect, test } from 'vitest';
import { readScenario } from './read.ts';

const withHosts = (hosts, rest = '') =>
  `version: 1\ntopology:\n  mode: replication\n  hosts: ${hosts}\n${rest}`;

test.each([
  [withHosts('{ ml: { memory: 8mb } }'), 'line 4, topology.hosts.ml: nothing runs on a host called "ml"'],
  [withHosts('{ r3: { disk: 1mb } }', 'steps: [{ at: 1s, powerOff: r3 }]'), 'topology.hosts.r3'],
  [withHosts('{ m1: { zone: a }, rl: { zone: a } }', 'load: [{ host: a }]'), 'topology.hosts.rl'],
  [
    withHosts('{}', 'variants: [{ name: small, topology: { hosts: { M1: { memory: 8mb } } } }]'),
    'line 5, variants[0].topology.hosts.M1',
  ],
])('a file that describes a host on which nothing runs is refused: %j', async (text, message) => {
  await expect(readScenario(text)).rejects.toThrow(message);
});

test.each([
  withHosts('{ m1: { memory: 8mb }, shop: { zone: a } }', 'load: [{ name: shop }]'),
  withHosts('{ r3: { zone: a } }', 'steps: [{ at: 1s, add: r3 }]\nvariants: [{ name: other, seed: 2 }]'),
  withHosts('{ b: { zone: a } }', 'steps: [{ at: 1s, add: r3, host: b }]'),
  withHosts('{ r3: { zone: a } }', 'variants: [{ name: more, topology: { replicas: 3 } }]'),
  withHosts('{ r2: { zone: a } }', 'variants: [{ name: fewer, topology: { replicas: 1 } }]'),
  withHosts('{ office: { zone: far } }', 'load: [{ host: far }]'),
])('a host that something will use is accepted: %j', async (text) => {
  expect((await readScenario(text)).topology.hosts).toBeDefined();
});

test('a real client, or the program that gives an object, may fill a host later', async () => {
  const { topology } = await readScenario(withHosts('{ api: { zone: a } }'), { realClients: ['api'] });
  expect(await readScenario({ version: 1, topology })).toEqual({ version: 1, topology });
});
