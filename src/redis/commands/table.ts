import type { Bytes } from '../../sim/bytes.ts';
import { upToZero } from '../protocol/c-string.ts';
import { ReplyError } from '../protocol/reply.ts';
import { Command, type CommandGroup, type CommandSpec } from './command.ts';

const LONGEST_ECHO = 128;

/** Every command of one mode of the server. */
export class CommandTable {
  /** Subcommands too, by id. */
  readonly all: Command[] = [];
  readonly byName = new Map<string, Command>();
  /** Both usual spellings, so that most lookups convert no case. */
  private readonly bySpelling = new Map<string, Command>();
  private isComplete = false;

  constructor(
    groups: readonly CommandGroup[],
    private readonly isSentinel: boolean,
  ) {
    this.addGroups(groups);
  }

  /** Adds the commands that a page fetches later. Ids stay the same. */
  complete(groups: readonly CommandGroup[]): void {
    this.addGroups(groups);
    this.isComplete = true;
  }

  /** A table in which that command has another name, or none. Ids stay the same. */
  renamed(from: string, to: string): CommandTable {
    const table = new CommandTable([], this.isSentinel);
    table.all.push(...this.all);
    for (const [name, command] of this.byName) if (name !== from) table.byName.set(name, command);
    if (to !== '') table.byName.set(to, this.byName.get(from) as Command);
    table.complete([]);
    return table;
  }

  /** The command or subcommand that these arguments call, whatever their number. */
  find(args: readonly Bytes[]): Command | undefined {
    const command = this.named(args[0]);
    if (command === undefined || command.subcommands.size === 0 || args.length === 1) return command;
    return command.subcommands.get(args[1].toLowerCase());
  }

  /** By `get` or `config|get`. */
  findByFullName(fullName: Bytes): Command | undefined {
    const words = fullName.split('|');
    const command = words.length <= 2 ? this.find(words) : undefined;
    return words.length === 2 && !command?.parent ? undefined : command;
  }

  /** The answer to arguments that `find` found nothing for. */
  unknown(args: readonly Bytes[]): ReplyError {
    if (!this.isComplete) throw new Error(`${args[0]} was sent before the engine had all its commands`);
    if (this.named(args[0])) {
      const subcommand = shortened(args[1], LONGEST_ECHO);
      return new ReplyError(`ERR unknown subcommand '${subcommand}'. Try ${args[0].toUpperCase()} HELP.`);
    }
    let echo = '';
    for (let index = 1; index < args.length && echo.length < LONGEST_ECHO; index++) {
      echo += `'${shortened(args[index], LONGEST_ECHO - echo.length)}' `;
    }
    const name = shortened(args[0], LONGEST_ECHO);
    return new ReplyError(`ERR unknown command '${name}', with args beginning with: ${echo}`);
  }

  private named(name: Bytes): Command | undefined {
    return this.bySpelling.get(name) ?? this.byName.get(name.toLowerCase());
  }

  private addGroups(groups: readonly CommandGroup[]): void {
    for (const { group, commands } of groups) for (const spec of commands) this.add(spec, group, undefined);
    for (const [name, command] of this.byName)
      this.bySpelling.set(name, command).set(name.toUpperCase(), command);
  }

  private add(spec: CommandSpec, group: string, parent: Command | undefined): void {
    if (this.isSentinel ? spec.sentinel === undefined : spec.sentinel === 'only') return;
    const siblings = parent?.subcommands ?? this.byName;
    let command = siblings.get(spec.name);
    if (command && !spec.subcommands && !spec.actions)
      throw new Error(`Two commands are named ${command.fullName}`);
    if (!command) {
      command = new Command(this.all.length, spec, group, parent);
      this.all.push(command);
      siblings.set(spec.name, command);
    }
    for (const action of spec.actions ?? []) command.actions.set(action.name, action);
    for (const subcommand of spec.subcommands ?? []) this.add(subcommand, group, command);
  }
}

function shortened(bytes: Bytes, length: number): Bytes {
  return upToZero(bytes.slice(0, length));
}
