import { expect, test } from 'vitest';
import { Random } from '../../sim/random.ts';
import { UINT64_MAX } from '../protocol/numbers.ts';
import { Stream } from './stream.ts';
import { StreamId } from './stream-id.ts';

const LIMITS = { 'stream-node-max-bytes': 4096, 'stream-node-max-entries': 3 };

const idsOf = (items) => String(items.map(({ id }) => id));

test('ids step across the end of exact numbers and across a full sequence', () => {
  const lastExact = new StreamId(1, Number.MAX_SAFE_INTEGER);
  expect(String(lastExact.next())).toBe('1-9007199254740992');
  expect(lastExact.next().previous().equals(lastExact)).toBe(true);
  expect(new StreamId(1, UINT64_MAX).next()).toEqual(new StreamId(2, 0));
  expect([StreamId.MAX.next(), StreamId.ZERO.previous()]).toEqual([undefined, undefined]);
});

test.each([1, 2n ** 63n])(
  'from millisecond %s it agrees with an array, and gives all its memory back',
  (firstMs) => {
    const random = new Random(`stream ${firstMs}`);
    const stream = new Stream(LIMITS);
    const emptyBytes = stream.memoryBytes;
    const group = stream.createGroup('g', StreamId.ZERO, 0);
    const consumers = ['a', 'b'].map((name) => group.createConsumer(name, 0));
    const everAdded = [new StreamId(firstMs, 0)];
    let model = [];
    for (let step = 0; step < 2500; step++) {
      const action = random.below(100);
      const [one, other] = [random.pick(everAdded), random.pick(everAdded)];
      if (action < 60) {
        const last = everAdded.at(-1);
        const id = (action < 30 ? last : new StreamId(last.ms, UINT64_MAX)).next();
        stream.append(id, ['field', String(step)]);
        group.addPending(id, random.pick(consumers), 0, 1);
        everAdded.push(id);
        model.push(id);
      } else if (action < 98) {
        stream.delete(one);
        model = model.filter((id) => id !== one);
      } else if (action === 98) {
        stream.trim(Math.max(0, model.length - 7), false);
        model = model.slice(7);
      } else {
        stream.trim(model[5] ?? StreamId.MAX, false);
        model = model.length > 5 ? model.slice(5) : [];
      }
      expect([stream.length, stream.get(other)?.id]).toEqual([
        model.length,
        model.find((id) => id === other),
      ]);
      if (step % 10 !== 0) continue;
      const within = model.filter((id) => !id.isBefore(one) && !other.isBefore(id));
      expect(idsOf(stream.range(one, other, 20))).toBe(String(within.slice(0, 20)));
      expect(idsOf(stream.range(one, other, 20, true))).toBe(String(within.reverse().slice(0, 20)));
    }
    expect(idsOf(stream.copy().range())).toBe(String(model));
    expect(idsOf([...group.pending.from(StreamId.ZERO)])).toBe(String(everAdded.slice(1)));
    stream.destroyGroup(group);
    stream.trim(0, true);
    expect([stream.length, stream.memoryBytes]).toEqual([0, emptyBytes]);
  },
);
