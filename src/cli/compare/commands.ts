import { type Bytes, fromText } from '../../sim/bytes.ts';
import { splitWords } from '../../redis/protocol/quoting.ts';

/** Where the host stands in each command that makes a server dial another. The port follows it. */
const DIALLERS: [pattern: RegExp, hostIndex: number][] = [
  [/^(replicaof|slaveof) (?!no one$)/i, 1],
  [/^migrate /i, 1],
  [/^cluster meet /i, 2],
  [/^sentinel monitor /i, 3],
];

export function argumentsOf(line: string): Bytes[] {
  return splitWords(fromText(line)) ?? [];
}

/** The index of the host that a command names, if it names one. */
export function hostIndexIn(args: readonly Bytes[]): number | undefined {
  if (args[0].toLowerCase() !== 'failover')
    return DIALLERS.find(([pattern]) => pattern.test(args.join(' ')))?.[1];
  return args.findIndex((arg) => arg.toLowerCase() === 'to') + 1 || undefined;
}
