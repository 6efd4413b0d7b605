import type { CommandGroup, CommandSpec } from './command.ts';

/** A documentation group whose commands share an ACL category, unless they name their own. */
export function commandGroup(
  group: string,
  categories: string,
  ...lists: (readonly CommandSpec[])[]
): CommandGroup {
  return { group, commands: lists.flat().map((spec) => ({ categories, ...spec })) };
}
