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

test('running tasks can queue, move and cancel any task, and see what is due next', () => {
  const orders = fc.array(fc.tuple(fc.nat(39), fc.option(fc.nat(9))), { maxLength: 3 });
  const property = fc.property(fc.array(orders, { size: 'large' }), (turns) => {
    const scheduler = new Scheduler();
    /** Due times by task, in order of insertion. */
    const queued = new Map();
    const order = (index, delayNs) => {
      queued.delete(index);
      if (delayNs === null) return scheduler.cancel(tasks[index]);
      queued.set(index, scheduler.nowNs + delayNs);
      scheduler.schedule(tasks[index], scheduler.nowNs + delayNs);
    };
    const seenNs = [];
    let turn = 0;
    const tasks = Array.from({ length: 40 }, (_, index) =>
      task(() => {
        expect([index, scheduler.nowNs]).toEqual([...queued].sort((a, b) => a[1] - b[1])[0]);
        queued.delete(index);
        if (index % 5 === 0) seenNs.push([scheduler.nextDueNs, Math.min(...queued.values())]);
        for (const each of turns[turn++] ?? []) order(...each);
      }),
    );
    for (const index of tasks.keys()) order(index, index % 7);
    scheduler.runUntil(Infinity);
    expect(queued.size).toBe(0);
    expect(seenNs.filter(([saidNs, trueNs]) => saidNs !== trueNs)).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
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
