import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Scheduler, task } from './scheduler.ts';

test('tasks run by time, ties by insertion, and cancelled ones never', () => {
  const plans = fc.array(fc.record({ dueNs: fc.nat(20), isCancelled: fc.boolean() }), { size: 'large' });
  fc.assert(
    fc.property(plans, (plan) => {
      const scheduler = new Scheduler();
      const ran = [];
      const tasks = plan.map((_, index) => task(() => ran.push(index)));
      plan.forEach(({ dueNs }, index) => scheduler.schedule(tasks[index], dueNs));
      plan.forEach(({ isCancelled }, index) => isCancelled && scheduler.cancel(tasks[index]));
      scheduler.runUntil(20);
      const kept = [...plan.keys()].filter((index) => !plan[index].isCancelled);
      expect(ran).toEqual(kept.sort((a, b) => plan[a].dueNs - plan[b].dueNs));
    }),
    { seed: 1 },
  );
});

test('the clock stands still while real work holds it', async () => {
  const scheduler = new Scheduler();
  scheduler.schedule(
    task(() => scheduler.holdFor(Promise.resolve())),
    5,
  );
  expect(scheduler.runUntil(100)).toBe(false);
  expect(scheduler.runUntil(100)).toBe(false);
  expect(scheduler.nowNs).toBe(5);
  await scheduler.heldBy;
  expect(scheduler.runUntil(100)).toBe(true);
  expect(scheduler.nowNs).toBe(100);
});
