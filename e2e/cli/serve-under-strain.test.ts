import { once } from 'node:events';
import { connect } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { serve } from './serve.ts';

async function start(scenario?: object) {
  const served = await serve(scenario);
  onTestFinished(() => served.stop());
  return served;
}

/** A connection, and a function that sends a line on it and gives the reply. */
async function dial(port: number) {
  const socket = connect({ port, host: '127.0.0.1', noDelay: true });
  onTestFinished(() => void socket.destroy());
  await once(socket, 'connect');
  const ask = async (line: string) => {
    socket.write(`${line}\r\n`);
    return String((await once(socket, 'data'))[0]);
  };
  return { socket, ask };
}

test('a client that writes a 40 MB pipeline before it reads gets every reply', async () => {
  const { socket } = await dial((await start()).ports.m1);
  const [value, count] = ['x'.repeat(1000), 40_000];
  const pipeline = `*2\r\n$4\r\nECHO\r\n$1000\r\n${value}\r\n`.repeat(count);
  await new Promise((resolve) => socket.write(pipeline, resolve));
  const replies = `$1000\r\n${value}\r\n`.repeat(count);
  let received = '';
  for await (const chunk of socket) if ((received += chunk).length >= replies.length) break;
  expect(received === replies).toBe(true);
}, 30_000);

test('replicas that redial without a pause do not hold up real clients', async () => {
  const { ports } = await start({
    version: 1,
    topology: { mode: 'replication', replicas: 4 },
    network: { latency: '0.01ms', jitter: 0 },
  });
  const { ask } = await dial(ports.m1);
  const dialCount = async () => Number(/total_connections_received:(\d+)/.exec(await ask('INFO stats'))[1]);
  await ask('CONFIG SET requirepass secret');
  await ask('CLIENT KILL TYPE replica');
  await expect.poll(dialCount, { timeout: 20_000 }).toBeGreaterThan(1000);
  // The simulation's own progress measures a round trip, so that a slow machine does not change the result.
  const dialsPerTrip = [];
  for (let last = await dialCount(); dialsPerTrip.length < 101;)
    dialsPerTrip.push(-last + (last = await dialCount()));
  expect(dialsPerTrip.sort((a, b) => a - b)[25]).toBeLessThan(100);
});

test('many busy clients do not hold the clock still', async () => {
  const { ports } = await start();
  const { ask } = await dial(ports.m1);
  for (let count = 0; count < 200; count++) {
    const { socket } = await dial(ports.m1);
    socket
      .on('data', () => socket.write('PING\r\n'))
      .on('error', () => {})
      .write('PING\r\n');
  }
  expect(await ask('BLPOP nothing 0.5')).toBe('*-1\r\n');
});

test('it keeps serving once its output is closed', async () => {
  const served = await start();
  served.child.stdout.destroy();
  served.child.stderr.destroy();
  const { ask } = await dial(served.ports.m1);
  served.act('nonsense');
  for (let count = 1; count <= 3; count++) {
    served.act('{ run: INCR n, node: m1 }');
    await expect.poll(() => ask('GET n'), { timeout: 10_000 }).toBe(`$1\r\n${count}\r\n`);
  }
});

test.each(['utf8', 'utf16le'] as const)('it takes actions in %s with a byte order mark', async (encoding) => {
  const served = await start();
  served.child.stdin.end(
    Buffer.from('\ufeffrun: SET k 主, node: m1\r\nrun: APPEND k 从, node: m1', encoding),
  );
  const { ask } = await dial(served.ports.m1);
  await expect.poll(() => ask('GET k'), { timeout: 5000 }).toBe('$6\r\n主从\r\n');
});
