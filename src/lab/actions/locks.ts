import { BREAKPOINT_FIELDS, problemsWithBreakpoint } from '../locks/schema.ts';
import { defineAction } from './action.ts';

/** The workers of a scenario that has `locks`. */
export const LOCK_ACTIONS = {
  /** Setting one harms nobody: the fault comes when a worker reaches it. */
  breakpoint: defineAction({
    fields: BREAKPOINT_FIELDS,
    kind: 'neither',
    check: (action, review) => review.add(problemsWithBreakpoint(action, review.inventory.locks, review.at)),
    apply: (action, world) => world.locks?.setBreakpoint(action),
  }),
};
