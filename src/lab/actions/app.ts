import { APP_ACTION_FIELDS, APP_LIMITS } from '../app/schema.ts';
import { defineAction, type Review } from './action.ts';

/** The shop of a scenario that has an `app`. */
export const APP_ACTIONS = {
  traffic: defineAction({
    fields: APP_ACTION_FIELDS.traffic,
    kind: 'neither',
    check({ traffic }, review) {
      requireApp('traffic', review);
      const { streams } = review.inventory;
      if (streams?.size === APP_LIMITS.streams && !streams.has(traffic))
        review.refuse('traffic', `an app has at most ${APP_LIMITS.streams} kinds of caller`);
    },
    note({ traffic }, inventory) {
      inventory.streams?.add(traffic);
    },
    apply: ({ traffic, ...settings }, world) => world.app?.setTraffic(traffic, settings),
  }),

  expire: defineAction({
    fields: APP_ACTION_FIELDS.expire,
    kind: 'fault',
    check: (_, review) => requireApp('expire', review),
    apply: (action, world) => world.app?.expire(action.expire, action.in),
  }),

  flush: defineAction({
    fields: APP_ACTION_FIELDS.flush,
    kind: 'fault',
    check: (_, review) => requireApp('flush', review),
    apply: (_, world) => world.app?.flush(),
  }),

  warm: defineAction({
    fields: APP_ACTION_FIELDS.warm,
    kind: 'remedy',
    check: (_, review) => requireApp('warm', review),
    apply: (_, world) => world.app?.warm(),
  }),
};

function requireApp(field: string, review: Review): void {
  if (!review.inventory.streams) review.refuse(field, 'allowed only in a scenario with an app');
}
