import { once } from 'node:events';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { serve } from './serve.ts';

/** Sends the line, closes the sending side, and returns all that comes back. */
async function exchange(port: number, line: string): Promise<string> {
  const socket = connect(port, '127.0.0.1');
  try {
    await once(socket, 'connect');
    return await text(socket.end(`${line}\r\n`));
  } catch (error) {
    return error.code;
  }
}

test('a killed node refuses, a restarted one answers, and serving outlasts standard input', async () => {
  const served = await serve({ version: 1, topology: { mode: 'replication', replicas: 1 } });
  onTestFinished(() => served.stop());
  const { m1, r1 } = served.ports;
  expect(r1).toBe(m1 + 1);
  expect(await exchange(r1, 'ROLE')).toContain(`127.0.0.1\r\n:${m1}\r\n`);
  const [, seconds] = /\r\n(\d{10})\r\n/.exec(await exchange(m1, 'TIME'));
  expect(Math.abs(Number(seconds) - Date.now() / 1000)).toBeLessThan(30);

  served.act('nonsense: [');
  served.act('kill: m1');
  await expect.poll(() => exchange(m1, 'PING'), { timeout: 10_000 }).toBe('ECONNREFUSED');
  served.act('{ restart: m1, wipe: true }');
  served.child.stdin.end();
  await expect.poll(() => exchange(m1, 'PING'), { timeout: 10_000 }).toBe('+PONG\r\n');
});

test('a shop and lock workers reach their databases, though all share one address', async () => {
  const app = { items: 10, ttl: '1h', warm: false };
  const served = await serve({
    version: 1,
    topology: { mode: 'standalone' },
    app,
    locks: { kind: 'lua', fencing: 'sequence', work: 10 },
  });
  onTestFinished(() => served.stop());
  let printed = '';
  served.child.stdout.on('data', (chunk) => (printed += String(chunk)));
  await expect.poll(() => exchange(served.ports.m1, 'EXISTS item:1'), { timeout: 10_000 }).toBe(':1\r\n');
  await expect.poll(() => printed, { timeout: 10_000 }).toContain('Wrote ');
});

test.each([
  ['load: shop, rate: 1000, writes: 1, valueSize: 16mb', 'the run stopped at'],
  ['x'.repeat(7_000_000), 'too long to be an action'],
])('past a limit it ends with status 2 and the reason (%#)', async (line, reason) => {
  const served = await serve();
  const { child } = served;
  child.stdin.on('error', () => {});
  served.act('pause: m1');
  served.act(line);
  const [complaint, [status]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
  expect([status, complaint]).toEqual([2, expect.stringContaining(reason)]);
});
