import { expect, test } from 'vitest';
import { describeBusMessage, isBusMessage } from '../../redis/cluster/inspect.ts';
import { SECOND } from '../../sim/time.ts';
import { Run } from '../run.ts';
import { readScenario } from '../scenario/read.ts';
import { History } from './history.ts';

test('a recorded heartbeat still says what it said when it was sent', async () => {
  const run = new Run(await readScenario({ version: 1, topology: { mode: 'cluster' } }));
  const { messages } = new History(run);
  const asSent = new Map();
  run.world.simulation.network.sent.on(({ payload }) => {
    if (isBusMessage(payload)) asSent.set(payload, describeBusMessage(payload));
  });
  await run.advanceTo(5 * SECOND);
  const recorded = messages.routine.items.map(({ payload }) => payload).filter(isBusMessage);
  expect(recorded.length).toBeGreaterThan(50);
  expect(recorded.map(describeBusMessage)).toEqual(recorded.map((message) => asSent.get(message)));
});

test('old messages give up the bulk of their bytes and say so, while the latest stay whole', async () => {
  const load = [{ rate: 25, writes: 1, keys: 10, valueSize: 4000 }];
  const run = new Run(await readScenario({ version: 1, topology: { mode: 'standalone' }, load }));
  const { messages } = new History(run);
  await run.advanceTo(120 * SECOND);
  const writes = messages.routine.items.filter(({ sizeBytes }) => sizeBytes > 4000);
  expect(writes.length).toBeGreaterThan(1000);
  expect(writes[0]).toMatchObject({ isCutShort: true, payload: expect.stringContaining('SET') });
  expect(writes.at(-1).isCutShort).toBeUndefined();
  expect(writes.filter(({ payload }) => payload.length > 4000).length).toBeLessThanOrEqual(500);
});
