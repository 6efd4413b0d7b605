import { describe, expect, test } from 'vitest';
import { TestBench } from '../testing/bench.ts';

const ID = 'c'.repeat(40);
const MONITOR = 'sentinel monitor m 10.0.0.9 6379 2';

function boot(lines, isSentinel = true) {
  const bench = new TestBench();
  return { bench, ...bench.start('s', lines, isSentinel) };
}

describe('sentinel lines', () => {
  test.each([
    ['sentinel monitor n 10.0.0.8 6379 0', 'Quorum must be 1 or greater.'],
    ['sentinel monitor n tester 6379 1', "Can't resolve instance hostname."],
    ['sentinel monitor n 10.0.0.8 70000 1', 'Invalid port number.'],
    [MONITOR, 'Duplicate master name.'],
    ['sentinel down-after-milliseconds n 1', 'No such master with specified name.'],
    ['sentinel failover-timeout m soon', 'negative or zero time parameter.'],
    ['sentinel parallel-syncs m', 'Unrecognized sentinel configuration statement.'],
    ['sentinel constructor m', 'Unrecognized sentinel configuration statement.'],
    ['sentinel myid short', 'Malformed Sentinel id in myid option.'],
    ['sentinel resolve-hostnames maybe', 'Please specify yes or no for the resolve-hostnames option.'],
    ['sentinel notification-script m /bin/true', 'Notification script seems non existing or non executable.'],
  ])('%s stops the start', (line, message) => {
    const { bench, server } = boot(`${MONITOR}\n${line}`);
    expect(server.hasExited).toBe(true);
    expect(bench.logs.slice(-3).map(({ text }) => text)).toEqual([
      'Reading the configuration file, at line 4',
      `>>> '${line}'`,
      message,
    ]);
  });

  test('a data node refuses them', () => {
    expect(boot(MONITOR, false).bench.logs.at(-1).text).toBe('sentinel directive while not in sentinel mode');
  });

  test('they are read in any order, and rewritten where they stand', () => {
    const before = [
      'port 26379',
      '# patience',
      'sentinel down-after-milliseconds m 1000',
      'sentinel known-slave m 10.0.0.7 6379',
      '# the master',
      'sentinel monitor m tester 6379 2',
      'sentinel resolve-hostnames yes',
      'sentinel announce-hostnames no',
      `sentinel myid ${ID}`,
    ];
    const { bench, process } = boot(before.join('\n'));
    bench.connect('s').run('SENTINEL SET m down-after-milliseconds 2000 auth-pass "two words"');
    expect(process.files.read('redis.conf').match(/^(sentinel |# [a-z]).*/gm)).toEqual([
      '# patience',
      'sentinel down-after-milliseconds m 2000',
      'sentinel known-replica m 10.0.0.7 6379',
      '# the master',
      'sentinel monitor m 10.0.1.1 6379 2',
      'sentinel resolve-hostnames yes',
      'sentinel announce-hostnames no',
      `sentinel myid ${ID}`,
      'sentinel auth-pass m "two words"',
      'sentinel config-epoch m 0',
      'sentinel leader-epoch m 0',
      'sentinel current-epoch 0',
    ]);
  });
});
