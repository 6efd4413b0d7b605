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
