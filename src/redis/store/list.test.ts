import { expect, test } from 'vitest';
import { Random } from '../../sim/random.ts';
import { listpackEntryBytes, listpackValueBytes } from './allocation.ts';
import { List } from './list.ts';

function weightOfNodes(list) {
  const packs = list
    .byNode()
    .map((node) => listpackValueBytes(node.reduce((sum, each) => sum + listpackEntryBytes(each), 0)) - 16);
  const chainBytes = list.encoding === 'quicklist' ? 40 + 40 * packs.length : 0;
  return packs.reduce((sum, bytes) => sum + bytes, 16 + chainBytes);
}

test.each([1, 4, -1])(
  'under list-max-listpack-size %i it agrees with an array, and weighs what its nodes do',
  (size) => {
    const random = new Random(`list ${size}`);
    const list = new List({ 'list-max-listpack-size': size });
    let model = [];
    for (let step = 0; step < 3000; step++) {
      const element = random.pick(['1', '70000', 'word', 'x'.repeat(300), `own${step}`]);
      const end = random.pick(['left', 'right']);
      const index = random.below(model.length);
      const action = model.length === 0 ? 0 : random.below(step < 1500 ? 8 : 16);
      list.expect([element]);
      if (action < 3) {
        list.push(end, element);
        model.splice(end === 'left' ? 0 : model.length, 0, element);
      } else if (action < 5) {
        list.insertBeside(index, end, element);
        model.splice(end === 'left' ? index : index + 1, 0, element);
      } else if (action === 5) {
        list.set(index, (model[index] = element));
      } else if (action === 6) {
        const span = Math.min(model.length, 1 + random.below(9));
        const isWithin = (at) => (end === 'left' ? at < span : at >= model.length - span);
        list.removeWithin(end, span, element);
        model = model.filter((each, at) => each !== element || !isWithin(at));
      } else {
        list.pop(end);
        model.splice(end === 'left' ? 0 : -1, 1);
      }
      list.settle();
      if (step % 50 !== 0 || model.length === 0) continue;
      const copy = list.copy();
      expect(copy.byNode().flat().join()).toBe(model.join());
      expect(copy.byNode().filter((node) => node.length === 0 || (size > 0 && node.length > size))).toEqual(
        [],
      );
      expect([list.length, copy.memoryBytes]).toEqual([model.length, weightOfNodes(list)]);
    }
  },
);
