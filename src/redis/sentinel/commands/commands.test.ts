import { describe, expect, test } from 'vitest';
import { TestBench } from '../../testing/bench.ts';

function freshSentinel() {
  const bench = new TestBench();
  bench.start('m1');
  bench.start('s1', 'sentinel monitor mymaster 10.0.0.1 6379 2', true);
  bench.advance(100);
  return bench.connect('s1');
}

const fieldsOf = (reply) =>
  Object.fromEntries(reply.flatMap((name, at) => (at % 2 ? [] : [[name, reply[at + 1]]])));

describe('SENTINEL', () => {
  test.each([
    ['SENTINEL MASTER other', 'ERR No such master with that name'],
    ['SENTINEL MONITOR b m1 6379 1', 'ERR Invalid IP address or hostname specified'],
    ['SENTINEL MONITOR b 10.0.0.1 6379 0', 'ERR Quorum must be 1 or greater.'],
    ['SENTINEL MONITOR mymaster 10.0.0.1 6379 1', 'ERR Duplicate master name.'],
    ['SENTINEL FAILOVER mymaster', 'NOGOODSLAVE No suitable replica to promote'],
    ['SENTINEL SET mymaster quorum 0', "ERR Invalid argument '0' for SENTINEL SET 'quorum'"],
    [
      'SENTINEL SET mymaster rename-command a',
      "ERR Unknown option or number of arguments for SENTINEL SET 'rename-command'",
    ],
    [
      'SENTINEL CONFIG SET announce-port 70000',
      "ERR Invalid value '70000' to SENTINEL CONFIG SET 'announce-port'",
    ],
    ['SENTINEL DEBUG ask-period 0', "ERR Invalid argument '0' for SENTINEL DEBUG 'ask-period'"],
    [
      'SENTINEL CKQUORUM mymaster',
      'NOQUORUM 1 usable Sentinels. Not enough available Sentinels to reach the specified quorum for this master',
    ],
    ['PUBLISH news hello', 'ERR Only HELLO messages are accepted by Sentinel instances.'],
    ['GET key', "ERR unknown command 'GET', with args beginning with: 'key' "],
  ])('%s is refused', (request, error) => {
    expect(freshSentinel().run(request)).toEqual({ error });
  });

  test('it describes a master', () => {
    const client = freshSentinel();
    expect(fieldsOf(client.run('SENTINEL MASTER mymaster'))).toMatchObject({
      ip: '10.0.0.1',
      runid: client.bench.nodes.get('m1').server.runId,
      flags: 'master',
      'role-reported': 'master',
      'down-after-milliseconds': '30000',
      quorum: '2',
    });
    expect(client.run('SENTINEL INFO-CACHE mymaster other')).toEqual([
      'mymaster',
      [[expect.any(Number), expect.stringContaining('role:master')]],
    ]);
    expect(client.run('ROLE')).toEqual(['sentinel', ['mymaster']]);
    expect(client.run('INFO')).toContain(
      'master0:name=mymaster,status=ok,address=10.0.0.1:6379,slaves=0,sentinels=1',
    );
  });

  test('events reach subscribers, without passwords', () => {
    const client = freshSentinel();
    const listener = client.bench.connect('s1');
    listener.run('PSUBSCRIBE *');
    client.run('SENTINEL MONITOR b 10.0.0.1 6379 1');
    client.run('SENTINEL SET b auth-pass secret');
    client.run('SENTINEL REMOVE b');
    client.bench.advance(1);
    expect(listener.pushes.map((push) => push.slice(2).join(' '))).toEqual([
      '+monitor master b 10.0.0.1 6379 quorum 1',
      '+set master b 10.0.0.1 6379 auth-pass ******',
      '-monitor master b 10.0.0.1 6379',
    ]);
    expect(client.run('SENTINEL GET-MASTER-ADDR-BY-NAME b')).toBeNull();
  });

  test('SET keeps what came before a bad option, and CONFIG SET keeps nothing', () => {
    const client = freshSentinel();
    client.run('SENTINEL SET mymaster quorum 1 parallel-syncs many');
    expect(client.run('SENTINEL CKQUORUM mymaster')).toMatch(/^OK 1 usable/);
    client.run('SENTINEL CONFIG SET announce-port 5 loglevel loud');
    expect(client.run('SENTINEL CONFIG GET *port LOGLEVEL')).toEqual([
      'announce-port',
      '0',
      'loglevel',
      'notice',
    ]);
    client.run('SENTINEL CONFIG SET announce-port 5 loglevel WARNING');
    expect(client.run('SENTINEL CONFIG GET *port LOGLEVEL')).toEqual([
      'announce-port',
      '5',
      'loglevel',
      'warning',
    ]);
  });
});
