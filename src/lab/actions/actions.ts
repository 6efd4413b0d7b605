import { assert } from '../../sim/assert.ts';
import { ACTIONS, type CheckedAction, verbOf } from '../scenario/action-schema.ts';
import type { Inventory } from '../scenario/inventory.ts';
import type { Path, Problem } from '../scenario/problems.ts';
import type { Member } from '../world/member.ts';
import type { World } from '../world/world.ts';
import { type Behaviour, Review, type StepKind } from './action.ts';

function behaviourOf(action: CheckedAction): Behaviour<CheckedAction> {
  const verb = verbOf(action);
  assert(verb, 'a checked action has a verb');
  // The verb picks the entry whose fields this action has, which the type checker cannot follow.
  return ACTIONS[verb] as Behaviour<CheckedAction>;
}

/** It depends on the action alone, so it also serves for steps that are yet to come. */
export function kindOf(action: CheckedAction): StepKind {
  const { kind } = behaviourOf(action);
  return typeof kind === 'string' ? kind : kind(action);
}

/** The members that it acts on, for better or worse. Ask before it takes effect, when `Run` emits `acting`. */
export function struckBy(action: CheckedAction, world: World): Member[] {
  return behaviourOf(action).strikes?.(action, world) ?? [];
}

export function problemsWithAction(action: CheckedAction, inventory: Inventory, at: Path = []): Problem[] {
  const review = new Review(inventory, at);
  behaviourOf(action).check?.(action, review);
  return review.problems;
}

export function noteAction(action: CheckedAction, inventory: Inventory): void {
  behaviourOf(action).note?.(action, inventory);
}

/** For an action that has no problems. */
export function applyAction(action: CheckedAction, world: World, inventory: Inventory): void {
  noteAction(action, inventory);
  behaviourOf(action).apply(action, world, inventory);
}
