import { expect, test } from 'vitest';
import { Random } from '../../sim/random.ts';
import { RankedTree } from './ranked-tree.ts';

function contents(tree, start = 0, end = tree.size, isReverse = false) {
  const entries = [];
  tree.walk(start, end, isReverse, (item, weight) => entries.push([weight, item]));
  return entries;
}

test.each([
  ['scattered', (random) => random.below(2000)],
  ['equal', () => 0],
  ['rising', (_, step) => step],
  ['falling', (_, step) => -1 - step],
])('with %s weights it agrees with a sorted array, to three levels and back to none', (name, weightAt) => {
  const random = new Random(name);
  const tree = new RankedTree((a, b) => a < b);
  const model = [];
  const check = () => {
    const rank = random.below(model.length);
    const [weight, item] = model[rank];
    const end = Math.min(model.length, rank + random.below(150));
    expect([tree.size, tree.first, tree.last]).toEqual([model.length, model[0][1], model.at(-1)[1]]);
    expect([tree.countUpTo(weight, item), tree.floor(weight, item + 0.5)]).toEqual([rank + 1, item]);
    expect(tree.countLeading((_, other) => other < weight)).toBe(
      model.findIndex(([other]) => other === weight),
    );
    expect(String(contents(tree, rank, end))).toBe(String(model.slice(rank, end)));
    expect(String(contents(tree, rank, end, true))).toBe(String(model.slice(rank, end).reverse()));
  };

  for (let step = 0; step < 6000; step++) {
    const entry = [weightAt(random, step), (step * 7919) % 6007];
    tree.insert(...entry);
    model.push(entry);
  }
  model.sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  expect(String(contents(tree))).toBe(String(model));

  for (let step = 0; model.length > 0; step++) {
    if (step % 25 === 0) check();
    const rank = random.below(model.length);
    if (random.below(30) > 0) tree.remove(...model.splice(rank, 1)[0]);
    else tree.removeRange(rank, model.splice(rank, random.below(200)).length);
  }
  expect([tree.size, tree.first, tree.last, tree.floor(0, 0)]).toEqual([0, undefined, undefined, undefined]);
});
