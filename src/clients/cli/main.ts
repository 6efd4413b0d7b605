import type { Bytes } from '../../sim/bytes.ts';
import type { Host } from '../../sim/host.ts';
import { manageCluster } from './cluster/commands.ts';
import { sendCommands } from './commands.ts';
import { findBigKeys, findHotKeys } from './key-survey.ts';
import { type Option, Options } from './options.ts';
import { pipe } from './pipe.ts';
import { drive, Failure, type Program } from '../program.ts';
import { listKeys } from './scan.ts';
import { Shell, type Terminal } from './shell.ts';
import { HELP } from './usage.ts';

const PASSWORD_WARNING =
  "Warning: Using a password with '-a' or '-u' option on the command line interface may not be safe.";

export type Mode = (shell: Shell) => Program;

const VERSION = 'redis-cli 7.2.5';

const MODES: [Option, Mode][] = [
  ['--cluster', manageCluster],
  ['--scan', listKeys],
  ['--pipe', pipe],
  ['--bigkeys', findBigKeys],
  ['--memkeys', findBigKeys],
  ['--hotkeys', findHotKeys],
];

/** Runs redis-cli as that process, which exits when it is done. `mode` overrides the one that the line names. */
export function redisCli(host: Host, line: readonly Bytes[], terminal: Terminal, mode?: Mode): void {
  drive(main(host, line, terminal, mode), (status) => host.exit(status));
}

function* main(
  host: Host,
  line: readonly Bytes[],
  terminal: Terminal,
  mode: Mode | undefined,
): Program<number> {
  try {
    const options = new Options(line);
    const shell = new Shell(host, options, terminal);
    if (options.has('-a') && !options.has('--no-auth-warning')) shell.print(PASSWORD_WARNING, 'warning');
    if (options.has('--help') || options.text('--cluster') === 'help') shell.print(HELP);
    else if (options.has('--version')) shell.print(VERSION);
    else yield* (mode ?? MODES.find(([option]) => options.has(option))?.[1] ?? sendCommands)(shell);
    return 0;
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    if (error.message) terminal.write(`${error.message}\n`, 'error');
    return 1;
  }
}
