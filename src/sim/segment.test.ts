import { expect, test } from 'vitest';
import { Simulation } from './simulation.ts';
import { SECOND } from './time.ts';

/** A connection with one segment on its way, which an observer has kept. */
function inFlight() {
  const simulation = new Simulation();
  const { network, scheduler } = simulation;
  const running = simulation.spawn(simulation.addMachine('a', '10.0.0.1'), 'a');
  const idle = { onData() {}, onClose() {} };
  running.listen(7, () => idle);
  const socket = running.connect('a', 7, 'test', idle);
  scheduler.runUntil(SECOND);
  let segment;
  network.sent.on((sent) => (segment = sent));
  socket.send('hello');
  return { network, scheduler, segment };
}

test('a segment that is still on its way cannot be recycled', () => {
  const { network, segment } = inFlight();
  expect(() => network.segments.recycle(segment)).toThrow('only after it has arrived');
});

test.each([
  ['recycled again', (network, segment) => network.segments.recycle(segment)],
  ['made to arrive again', (network, segment) => network.arrive(segment)],
  ['delivered again', (_, segment) => segment.from.peer.receive(segment)],
])('a segment that has been read cannot be %s', (_, misuse) => {
  const { network, scheduler, segment } = inFlight();
  scheduler.runUntil(2 * SECOND);
  expect(() => misuse(network, segment)).toThrow('Broken invariant');
});

test('a time that is not a number is caught before it disorders the queue', () => {
  const { scheduler, segment } = inFlight();
  expect(() => scheduler.schedule(segment, NaN)).toThrow('Broken invariant');
});
