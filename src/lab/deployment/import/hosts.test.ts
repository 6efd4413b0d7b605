import { describe, expect, test } from 'vitest';
import { composed, started, WATCH } from './test-deployments.ts';
import { imported, notesOf, topologyOf } from './testing.ts';

describe('hosts', () => {
  const PLACEMENT = { db: 'a', 'watch-1': 'a', copy: 'b', 'watch-2': 'b', 'watch-3': 'c' };
  const hostsOf = ({ nodes }) => [...new Set(Object.values(nodes).map(({ host }) => host))];

  test('one Compose file is one machine', async () => {
    const { scenario } = imported(composed());
    expect(hostsOf(scenario.topology)).toEqual(['machine']);
    expect(scenario.imported.assumesOneMachine).toBe(true);
    expect(await (await started(composed())).survives({ powerOff: 'machine' })).toBe(false);
  });

  test('containers that are spread over hosts and zones keep working', async () => {
    const { scenario } = imported(composed(), PLACEMENT, { zones: { a: 'east', copy: 'west' } });
    expect(scenario.topology.hosts).toEqual({ a: { zone: 'east' }, b: { zone: 'west' } });
    expect(scenario.imported.assumesOneMachine).toBeUndefined();
    expect(await (await started(composed(), { placement: PLACEMENT })).survives({ powerOff: 'a' })).toBe(
      true,
    );
  });

  function cluster(portsOf) {
    const ports = [7001, 7002, 7003, 7004, 7005, 7006];
    const services = ports.map((port) => [
      `node${port}`,
      {
        image: 'redis:7.2',
        command: `--port ${port} --cluster-enabled yes --cluster-node-timeout 2000`,
        ports: portsOf(port).map((each) => `${each}:${each}`),
      },
    ]);
    return {
      'compose.yaml': JSON.stringify({ services: Object.fromEntries(services) }),
      'create.sh': `redis-cli --cluster create ${ports.map((port) => `192.0.2.7:${port}`).join(' ')} --cluster-replicas 1`,
    };
  }

  test('nodes at one address share a host, and form a cluster only if their bus ports are published', async () => {
    const [whole, busless] = [cluster((port) => [port, port + 10_000]), cluster((port) => [port])];
    expect(hostsOf(topologyOf(whole))).toEqual(['192.0.2.7']);
    const lab = await started(whole, { placement: { m1: 'a' } });
    expect(await lab.survives({ powerOff: 'a' })).toBe(true);
    expect(await lab.command('m2', ['CLUSTER', 'INFO'])).toContain('cluster_state:ok');
    expect(notesOf(busless, 'warning')[0]).toContain('17001, which is not published');
    expect(await (await started(busless)).takesWrites()).toBe(false);
  });
});

test("a stopped container's name vanishes, and a slow miss keeps the sentinels in TILT", async () => {
  const lab = await started(composed(), { topology: { nameMissDelay: 4000 } });
  expect(await lab.takesWrites()).toBe(true);
  expect(await lab.survives()).toBe(false);
  expect(await lab.log()).toMatch(/Failed to resolve hostname 'db'[^]*\+tilt/);
});

test.each([[{ restart: 'm1', newIp: true }], [{ replace: 'm1' }]])(
  'after %j, a container is found again by its name',
  async (action) => {
    const lab = await started(composed({ conf: WATCH.replace('shop 1000', 'shop 30000') }));
    await lab.do(action);
    await lab.advance(20_000);
    expect(await lab.command('r1', ['INFO', 'replication'])).toContain('master_link_status:up');
  },
);

test('of cluster nodes that share a volume on one host, only the first starts', () => {
  const node = { image: 'redis:7.2', command: '--cluster-enabled yes', volumes: ['./data:/data'] };
  const files = {
    'compose.yaml': JSON.stringify({ services: { a: node, b: node, c: node } }),
    'create.sh': 'redis-cli --cluster create a:6379 b:6379 c:6379',
  };
  const exitsWith = (placement) =>
    Object.values(imported(files, placement).scenario.topology.nodes).map(({ failsAt }) => failsAt);
  expect(exitsWith({})).toEqual([undefined, 'start', 'start']);
  expect(exitsWith({ c: 'far' })).toEqual([undefined, 'start', undefined]);
});

test('a lone sentinel.conf on loopback stands for sentinels on ports of their own', async () => {
  const lab = await started({ 'sentinel.conf': 'sentinel monitor shop 127.0.0.1 6379 2' });
  expect(await lab.command('s1', ['SENTINEL', 'CKQUORUM', 'shop'])).toContain('OK 3 usable');
});
