import * as z from 'zod/mini';
import { LIMITS } from '../limits.ts';
import { checkDirectives } from '../scenario/config-lines.ts';
import { directives, name, oneOf } from '../scenario/fields.ts';
import { NODE, problemsWithSentinelCount, PROCESS } from '../scenario/inventory.ts';
import { defineAction } from './action.ts';

/** Members that come and go. */
export const MEMBERSHIP_ACTIONS = {
  add: defineAction({
    fields: {
      add: name,
      role: z.optional(oneOf('server', 'sentinel')),
      replicaOf: z.optional(name),
      host: z.optional(name),
      config: z.optional(directives),
    },
    kind: 'neither',
    check({ add, role, replicaOf, config = {} }, review) {
      const { inventory } = review;
      review.add(checkDirectives(config, role === 'sentinel', review.pathOf('config')));
      if (inventory.kindOf(add)) review.refuse('add', `the name ${add} is taken`);
      if (inventory.named(NODE).length >= LIMITS.nodes)
        review.refuse('add', `a lab has at most ${LIMITS.nodes} nodes`);
      if (role === 'sentinel') {
        if (inventory.mode !== 'sentinel') review.refuse('role', 'only a sentinel topology has sentinels');
        const count = inventory.named([role]).length + 1;
        review.add(problemsWithSentinelCount(count, inventory.masterCount, review.pathOf('add')));
      }
      if (replicaOf === undefined) return;
      if (role === 'sentinel') review.refuse('replicaOf', 'a sentinel cannot be a replica');
      if (inventory.mode === 'cluster')
        review.refuse('replicaOf', 'a node joins a cluster by redis-cli --cluster add-node');
      review.expectName('replicaOf', replicaOf, ['server']);
    },
    note: ({ add, role = 'server', host }, inventory) => inventory.add(add, role, host),
    apply({ add, role, replicaOf, host = add, config }, world) {
      const startingRole = role === 'sentinel' ? role : replicaOf ? 'replica' : 'spare';
      world.startWithPower(world.addNode({ name: add, role: startingRole, host, replicaOf, config }));
    },
  }),

  /** Only the name carries over. The machine, the address and the volume are new. */
  replace: defineAction({
    fields: { replace: name },
    kind: 'remedy',
    check: ({ replace }, review) => review.expectName('replace', replace, NODE),
    strikes: ({ replace }, world) => [world.nodeNamed(replace)],
    apply({ replace }, world) {
      const old = world.nodeNamed(replace);
      world.remove(old);
      let generation = 2;
      while (world.simulation.machines.has(`${replace}.${generation}`)) generation++;
      world.addNode({ ...old.plan, host: `${replace}.${generation}` }).start();
    },
  }),

  remove: defineAction({
    fields: { remove: name },
    kind: 'fault',
    check: ({ remove }, review) => review.expectName('remove', remove, PROCESS),
    note: ({ remove }, inventory) => inventory.remove(remove),
    strikes: ({ remove }, world) => [world.memberNamed(remove)],
    apply: ({ remove }, world) => world.remove(world.memberNamed(remove)),
  }),
};
