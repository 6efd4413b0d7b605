import { describe, expect, test } from 'vitest';
import { composed, started, verdictOf, WATCH } from './test-deployments.ts';
import { imported, notesOf } from './testing.ts';

/** For each unknown, whether a failed drill is still a failure. */
const marksOf = (files, placement) =>
  imported(files, placement).scenario.imported.unknowns?.map(
    ({ onlyAddsTrouble = false }) => onlyAddsTrouble,
  );
const watching = (address) => WATCH.replace('db 6379', address);
const inSubnet = (subnet) => ({ networks: { default: { ipam: { config: [{ subnet }] } } } });

describe('an outside address with a published port', () => {
  const through = (ip, { db, copy, ...rest } = {}) =>
    composed({
      db: { ports: ['7001:6379'], ...db },
      copy: { ports: ['7002:6379'], ...copy },
      conf: watching(`${ip} 7001`),
      ...rest,
    });
  const announcing = (ip) => ({ flags: `--replica-announce-ip ${ip} --replica-announce-port 7001` });

  test.each(['192.0.2.7', 'redis.example.com', '172.19.0.1'])(
    'cannot pass if nothing says that %s is the machine',
    (ip) => {
      expect(marksOf(through(ip))).toEqual([true]);
    },
  );

  test.each(
    Object.entries({
      'a container announces it': [through('192.0.2.7', { db: announcing('192.0.2.7') })],
      "a container announces it, and it is high in Docker's range": [
        through('172.20.8.40', { db: announcing('172.20.8.40') }),
      ],
      'the port is published on it': [through('192.0.2.7', { db: { ports: ['192.0.2.7:7001:6379'] } })],
      'the user calls the host so': [through('192.0.2.7'), { db: '192.0.2.7' }],
      'it is that of the default bridge': [through('172.17.0.1')],
      'it is the gateway of a stated subnet': [through('10.6.0.1', { top: inSubnet('10.6.0.0/24') })],
    }),
  )('is the machine where %s', (_, [files, placement]) => {
    expect(marksOf(files, placement)).toBeUndefined();
  });

  test('is not called a mistake because the machine has another address already', () => {
    expect(marksOf(through('10.0.0.7', { db: announcing('192.0.2.7') }))).toEqual([false]);
    const copy = { flags: '--replica-announce-ip 192.0.2.8 --replica-announce-port 7002' };
    expect(marksOf(through('192.0.2.7', { db: announcing('192.0.2.7'), copy }))).toEqual([false]);
  });
});

describe('an address that Docker hands out', () => {
  test('leaves a failure a failure, if no other guess would be better', async () => {
    const conf = watching('172.18.0.2 6379');
    expect(await verdictOf(composed({ conf, watch: { deploy: { replicas: 1 } } }))).toBe('fail');
    expect(marksOf(composed({ conf, others: { cache: { image: 'redis:7.2' } } }))).toEqual([false]);
    expect(marksOf(composed({ conf, copy: { flags: '--replicaof 172.18.0.3 6379' } }))).toContain(false);
  });

  test('may be any in a stated subnet', async () => {
    const files = composed({ conf: watching('10.6.1.2 6379'), top: inSubnet('10.6.0.0/16') });
    expect(notesOf(files, 'unknown')).toEqual([expect.stringContaining('Docker chooses')]);
    expect(await (await started(files)).survives()).toBe(true);
  });

  test('is a former one where a sentinel remembers no more peers than there are', () => {
    const remembering = (count) =>
      composed({
        conf:
          WATCH +
          [4, 5, 6]
            .slice(0, count)
            .map((last) => `sentinel known-sentinel shop 172.18.0.${last} 26379 ${String(last).repeat(40)}\n`)
            .join(''),
      });
    expect(marksOf(remembering(2))).toEqual([true, true]);
    expect(marksOf(remembering(3))).toEqual([false, false, false]);
  });
});

test.each([
  ['10.6.0.2', '10.6.0.3', undefined],
  ['10.6.0.2', '10.6.0.2', [true]],
  ['10.6.0.2', '10.7.0.3', [true]],
])('containers at %s and %s in 10.6.0.0/24 have the unknowns %j', (first, second, marks) => {
  const [db, copy] = [first, second].map((ipv4_address) => ({ networks: { default: { ipv4_address } } }));
  expect(marksOf(composed({ db, copy, top: inSubnet('10.6.0.0/24') }))).toEqual(marks);
});

describe('a link on the default bridge', () => {
  const linked = { network_mode: 'bridge', links: ['db'] };
  const bridged = (conf) => composed({ db: { network_mode: 'bridge' }, copy: linked, watch: linked, conf });

  test('gives a name that needs no resolver', async () => {
    const lab = await started(bridged(WATCH), { topology: { nameMissDelay: 4000 } });
    expect(await lab.survives()).toBe(true);
  });

  test('is still a name, which Sentinel takes only if it is told to', async () => {
    const lab = await started(bridged(WATCH.replace(/.*\n/, '')));
    expect(await lab.log()).toContain("Can't resolve instance hostname");
  });
});

test("the oldest form of Compose file puts a container on its machine's network with `net`", () => {
  const { scenario } = imported({ 'docker-compose.yml': 'db:\n  image: redis:7.2\n  net: host' });
  expect(scenario.topology.nodes.m1.container).toBeUndefined();
});

test('0.0.0.0 leads to the loopback of whoever dials it', async () => {
  const copy = { ports: ['7002:6379'], flags: '--replica-announce-ip 0.0.0.0 --replica-announce-port 7002' };
  expect(await (await started(composed({ copy }))).survives()).toBe(false);
  const onHost = composed({
    db: { network_mode: 'host' },
    copy: { network_mode: 'host', flags: '--port 7002 --replicaof 0.0.0.0 6379' },
    watch: { network_mode: 'host', deploy: {} },
    conf: WATCH.replace('db 6379 2', '0.0.0.0 6379 1'),
  });
  expect(marksOf(onHost)).toBeUndefined();
  expect(await (await started(onHost)).survives()).toBe(true);
});
