import { isIpAddress } from '../../../../sim/addresses.ts';
import { COMPOSE_WHY } from '../compose-reasons.ts';
import { type Call, type Status, UnknownOutput } from '../shell/program.ts';
import { contentOf } from '../shell/text.ts';
import { isLoopbackName } from '../site.ts';
import { isKnown, spelledOut } from '../variables.ts';
import type { Run } from './run.ts';

const TAKES_VALUE = /^(-[hpaunrist]|--(user|pass|cacert|cacertdir|cert|key|sni))$/;
const CHANGES_SET_UP =
  /^((replica|slave)of|failover|shutdown|debug|config set|acl (set|del|load)|sentinel (monitor|set|remove|config|failover|reset)|cluster (meet|add|del|set|replicate|forget|reset|failover|flush)|--cluster (?!check|info|call \S+ (flush|cluster reset)))/i;

export function isCreation(words: readonly string[]): boolean {
  return (
    words.includes('create') &&
    words.some((word) => /^\p{Pd}+cluster$/u.test(word) || word.includes('redis-trib'))
  );
}

function valueAfter(args: readonly string[], option: RegExp): string | undefined {
  return args.find((_, index) => option.test(args[index - 1] ?? ''));
}

/** Whether these arguments of redis-cli alter how servers are set up, and do not just look or store data. */
function changesSetUp(args: readonly string[]): boolean {
  return CHANGES_SET_UP.test(commandIn(args));
}

function commandIn(args: readonly string[]): string {
  const isOption = (arg: string, index: number): boolean =>
    (arg.startsWith('-') && arg !== '--cluster') || TAKES_VALUE.test(args[index - 1] ?? '');
  return args.filter((arg, index) => !isOption(arg, index)).join(' ');
}

export function redisCli(call: Call, run: Run): Status {
  const { name, args, streams, place } = call;
  const command = commandIn(args);
  if (isCreation([name, ...args])) return create(call, run);
  if (changesSetUp(args) || !isKnown(command.split(' ')[0]) || (command === '' && streams.input))
    run.changes.push({ place, subject: ['redis-cli', ...(/^[a-z-]+/i.exec(command) ?? [])].join(' ') });
  const host = valueAfter(args, /^-h$/) ?? 'localhost';
  if (command.toLowerCase() !== 'ping' || !isKnown(host)) throw new UnknownOutput();
  // A server that has an address is taken to answer, sooner or later.
  if (!isIpAddress(host) && !run.resolve(host)?.length) throw new UnknownOutput();
  return call.print('PONG\n');
}

function create({ shell, name, args, streams, place }: Call, run: Run): Status {
  const isConfirmed = args.includes('--cluster-yes') || contentOf(streams.input ?? []).startsWith('yes');
  if (!isConfirmed) run.note('assumed', place, 'redis-cli --cluster create', COMPOSE_WHY.confirmed);
  const linked = args.map((arg) => arg.replace(/^[^:]+(?=:\d+$)/, (host) => run.linked(host)));
  const isOutOfReach = (host: string): boolean =>
    isLoopbackName(host)
      ? run.container.isBridged && run.launches.length === 0 && !run.container.networkMode
      : !isIpAddress(host) && run.resolve(host)?.length === 0;
  const stray = args.find((arg) => /^[\w.-]+:\d+$/.test(arg) && isOutOfReach(arg.split(':')[0]));
  if (stray && !TAKES_VALUE.test(args[args.indexOf(stray) - 1]))
    run.note('unknown', place, stray, COMPOSE_WHY.creationReach);
  const password =
    valueAfter(args, /^(-a|--pass)$/) ??
    shell.environment.get('REDISCLI_AUTH') ??
    shell.environment.get('VALKEYCLI_AUTH');
  run.creations.push({
    ...place,
    words: [name, ...linked].map(spelledOut),
    password: spelledOut(password ?? ''),
  });
  return 0;
}
