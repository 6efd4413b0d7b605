import { expect, test } from 'vitest';
import { applyPatch } from '../../worker/frame.ts';
import { createWorkerLab } from '../../worker/worker-lab.ts';
import { answersOf } from './answers.ts';
import { moreOffers } from './offers.ts';

test.each([
  ['sentinel', 'm1', 'saveNow'],
  ['sentinel', 'm1', 'configure'],
  ['sentinel', 's1', 'configure'],
  ['cluster', 'r1', 'failOver'],
  ['cluster', 'm1', 'joinAsMaster'],
])('where the servers have a password, the menu works: %s, %s, %s', async (mode, name, label) => {
  const lab = createWorkerLab();
  await lab.load({ version: 1, topology: { mode, config: { requirepass: 'a b', masterauth: 'a b' } } });
  const { members, scenario } = applyPatch(undefined, lab.frame(0, {}));
  const target = members.find((member) => member.name === name);
  const offer = Object.values(moreOffers({ target, members, mode, topology: scenario.topology }))
    .flat()
    .find((each) => each.label === label);
  let status;
  for (const action of offer.actions(answersOf(offer.fields ?? [], {})))
    status = await ('cli' in action ? lab.type(action) : lab.do(action));
  expect(status.programs.flatMap(({ refusal }) => refusal ?? [])).toEqual([]);
});
