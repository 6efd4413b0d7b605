import type { Amendment, CommandSpec } from './command.ts';
import { key } from './key-specs.ts';

/** What many rows of the command table have in common. */
export const READ = { flags: 'readonly', keys: [key(1, 'RO access')] };
export const FAST_READ = { ...READ, flags: 'readonly fast' };
export const GROW = { flags: 'write denyoom' };
export const SHRINK = { flags: 'write', keys: [key(1, 'RW delete')] };

/** A row that adds subcommands to a command that an earlier feature has, such as CLIENT or CLUSTER. */
export function moreSubcommands(name: string, subcommands: readonly CommandSpec[]): CommandSpec {
  const marks = new Set(subcommands.map(({ sentinel }) => sentinel));
  const sentinel = marks.size === 1 ? [...marks][0] : 'too';
  return { name, arity: -2, flags: '', syntax: '', summary: '', sentinel, subcommands };
}

/** The same amendment for each of these commands: it gains those flags. */
export function flagged(fullNames: string, more: string): Record<string, Amendment> {
  const amendment: Amendment = ({ flags }) => ({ flags: `${flags} ${more}` });
  return Object.fromEntries(fullNames.split(' ').map((name) => [name, amendment]));
}
