import { formatHelp, type Usage } from '../../shared/console.ts';
import { CLUSTER_COMMANDS } from './cluster/commands.ts';
import { type Option, OPTIONS } from './options.ts';

function optional(options: readonly string[]): string {
  return options.map((option) => `[${`${option} ${OPTIONS[option as Option]}`.trim()}]`).join(' ');
}

/** The ways to call redis-cli, for its help and the console's hints. */
export const USAGES: readonly Usage[] = [
  {
    name: 'redis-cli',
    syntax: `${optional(['-h', '-p', '-c', '-n', '-a', '--user', '-3', '-r', '-i', '-x', '-e', '--raw'])} [command]`,
    summary: 'Sends a command from a client of its own. -c follows redirects, -r repeats, -i waits between.',
  },
  {
    name: 'redis-cli --scan',
    syntax: optional(['--pattern', '--count', '-i']),
    summary: 'Lists keys without stalling the server.',
  },
  { name: 'redis-cli --bigkeys', syntax: '', summary: 'Finds the key of each type with the most elements.' },
  {
    name: 'redis-cli --memkeys',
    syntax: '',
    summary: 'Finds the key of each type that takes the most memory.',
  },
  {
    name: 'redis-cli --hotkeys',
    syntax: '',
    summary: 'Finds the most used keys. Needs an LFU maxmemory-policy.',
  },
  {
    name: 'redis-cli --pipe',
    syntax: '',
    summary: "Sends a step's input in one stream, and counts the replies.",
  },
  ...[...CLUSTER_COMMANDS].map(([name, { arguments: words, options, summary }]) => ({
    name: `redis-cli --cluster ${name}`,
    syntax: `${words} ${optional(options?.split(' ').map((option) => `--cluster-${option}`) ?? [])}`.trim(),
    summary,
  })),
];

export const HELP = formatHelp(USAGES);
