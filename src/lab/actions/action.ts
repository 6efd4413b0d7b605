import type * as z from 'zod/mini';
import type { Inventory, Kind } from '../scenario/inventory.ts';
import type { Path, Problem } from '../scenario/problems.ts';
import type { Member } from '../world/member.ts';
import type { World } from '../world/world.ts';

/** A fault makes things worse, and a remedy undoes a fault. */
export type StepKind = 'fault' | 'remedy' | 'neither';

export type Fields = z.core.$ZodLooseShape;
export type SchemaOf<Shape extends Fields> = z.ZodMiniObject<Shape, z.core.$strict>;

/** All that the lab knows about one sort of action. `Action` is what its fields hold once they are read. */
export interface Behaviour<Action> {
  kind: StepKind | ((action: Action) => StepKind);
  /** Finds what the fields alone cannot show to be wrong, such as a name that nobody has by then. */
  check?(action: Action, review: Review): void;
  /** Tells the inventory who comes or goes, so that later steps can be checked without running anything. */
  note?(action: Action, inventory: Inventory): void;
  /** The members that it acts on, as the world stands just before. */
  strikes?(action: Action, world: World): Member[];
  /** Runs only after `check` has found nothing and `note` has run. */
  apply(action: Action, world: World, inventory: Inventory): void;
}

export interface ActionType<Shape extends Fields> extends Behaviour<z.output<SchemaOf<Shape>>> {
  /** The first is the action's own name. */
  fields: Shape;
}

export function defineAction<Shape extends Fields>(type: ActionType<Shape>): ActionType<Shape> {
  return type;
}

/** Collects the problems with one action. */
export class Review {
  readonly problems: Problem[] = [];

  constructor(
    readonly inventory: Inventory,
    /** Where the action stands in its scenario. */
    readonly at: Path,
  ) {}

  pathOf(field: string): Path {
    return [...this.at, field];
  }

  add(problems: readonly Problem[]): void {
    this.problems.push(...problems);
  }

  refuse(field: string, message: string): void {
    this.problems.push({ path: this.pathOf(field), message });
  }

  /** The field, if it is given, must name one of those kinds. */
  expectName(field: string, name: string | undefined, kinds: readonly Kind[]): void {
    if (name !== undefined) this.add(this.inventory.expect(name, kinds, this.pathOf(field)));
  }
}
