// Stands in for redis-cli. It answers what a freshly started server would, and keeps every command that changes
// how servers are set up. Those take effect later, in `sent-commands.ts`.
import { isIpAddress, LOOPBACK } from '../../../../sim/addresses.ts';
import { busPortOf } from '../../../world/config-files.ts';
import { addressesIn, replicasIn } from '../cluster-creation.ts';
import { COMPOSE_WHY } from '../compose-reasons.ts';
import type { Container } from '../container.ts';
import type { Creation } from '../instance.ts';
import type { Place } from '../report.ts';
import { type Call, type Status, UnknownOutput } from '../shell/program.ts';
import { contentOf } from '../shell/text.ts';
import { isLoopbackName } from '../site.ts';
import { isKnown, spelledOut } from '../variables.ts';
import { type Endpoint, endpointAt, endpointIn, isSameEndpoint } from './endpoints.ts';
import type { Run } from './run.ts';

/** A command that changes how a running server is set up. */
export interface SentCommand extends Place {
  /** Without the options that say how to connect. */
  words: string[];
  /** Undefined where it is not known. */
  to: Endpoint | undefined;
  /** The node that a cluster's command names, by its address or its id. */
  other: Endpoint | undefined;
  /** The one that `--cluster-master-id` names. */
  master: Endpoint | undefined;
  password: string;
  /** The script may not come to it. */
  isGuess: boolean;
  /** `unclear` if it may come before the server listens, or over and over. */
  timing: 'once' | 'eachStart' | 'unclear';
  isBeforeCreation: boolean;
}

/** What one container, or one script on the user's machine, has sent. */
export class Sent {
  readonly creations: Creation[] = [];
  commands: SentCommand[] = [];
  /** The nodes whose ids a script has been told. An id is a position in this list. */
  private readonly identified: Endpoint[] = [];

  get isEmpty(): boolean {
    return this.creations.length === 0 && this.commands.length === 0;
  }

  idOf(node: Endpoint): string {
    const index = this.identified.findIndex((each) => isSameEndpoint(each, node));
    return String(index < 0 ? this.identified.push(node) : index + 1).padStart(ID_LENGTH, 'f');
  }

  nodeWith(id = ''): Endpoint | undefined {
    return id.length === ID_LENGTH ? this.identified[Number(id.replace(/^f+/, '')) - 1] : undefined;
  }
}

/** Where redis-cli runs. On the user's own machine, it has no container. */
export interface Sender extends Pick<
  Run,
  'sent' | 'launches' | 'resolve' | 'linked' | 'note' | 'fleet' | 'given'
> {
  container?: Container;
  isUnattended?: boolean;
}

export const CLI = /^(redis|valkey|keydb)-(cli|trib.*)$/;
const ID_LENGTH = 40;
const TAKES_VALUE = /^(-[hpaunrist]|--(user|pass|cacert|cacertdir|cert|key|sni))$/;
const CHANGES_SET_UP =
  /^((replica|slave)of|failover|shutdown|debug|config (set|rewrite)|acl (set|del|load)|sentinel (monitor|set|remove|config|failover|reset)|cluster (meet|add|del|set|replicate|forget|reset|failover|flush)|--cluster (?!check|info|call \S+ (flush|cluster reset)))/i;
const USES_IDS = /cluster\s+replicate|--(cluster-)?master-id/i;

export function isCreation(words: readonly string[]): boolean {
  return (
    words.includes('create') &&
    words.some((word) => /^\p{Pd}+cluster$/u.test(word) || word.includes('redis-trib'))
  );
}

function valueAfter(args: readonly string[], option: RegExp): string | undefined {
  return args.find((_, index) => option.test(args[index - 1] ?? ''));
}

function commandIn({ name, args }: Call): string[] {
  const isOption = (arg: string, index: number): boolean =>
    (arg.startsWith('-') && !/^--cluster(?!-yes)/.test(arg)) || TAKES_VALUE.test(args[index - 1] ?? '');
  if (name.includes('-trib')) return ['--cluster', ...args.map((arg) => arg.replace(/^--/, '--cluster-'))];
  return args.filter((arg, index) => !isOption(arg, index));
}

function passwordOf({ shell, args }: Call): string {
  const { environment } = shell;
  const given = valueAfter(args, /^(-a|--pass)$/);
  return spelledOut(given ?? environment.get('REDISCLI_AUTH') ?? environment.get('VALKEYCLI_AUTH') ?? '');
}

function endpointOf(host = '', port: string | undefined, sender: Sender): Endpoint | undefined {
  const addresses = isIpAddress(host) ? [host] : isKnown(host) ? sender.resolve(host) : undefined;
  return addresses?.length === 1 && Number(port) > 0
    ? endpointAt(addresses[0], Number(port), sender.container, sender.fleet)
    : undefined;
}

export function redisCli(call: Call, sender: Sender): Status {
  const { name, args, streams } = call;
  if (isCreation([name, ...args])) return create(call, sender);
  const words = commandIn(call);
  const [command, host] = [words.join(' ').toLowerCase(), valueAfter(args, /^-h$/) ?? LOOPBACK];
  const isPlain = !args.some((arg) => /^(-[us]|--user|--tls)$/.test(arg));
  const to = isPlain ? endpointOf(host, valueAfter(args, /^-p$/) ?? '6379', sender) : undefined;
  if (CHANGES_SET_UP.test(command)) return send(words, to, call, sender);
  if (!isKnown(words[0] ?? '') || (command === '' && streams.input)) send(words, undefined, call, sender);
  if (to && command === 'cluster myid') return call.print(`${sender.sent.idOf(to)}\n`);
  if (to && command === 'cluster nodes') return call.print(nodesSeenBy(to, call, sender));
  if (command !== 'ping' || !isKnown(host)) throw new UnknownOutput();
  for (const launch of sender.launches) launch.isAwaited = true;
  // A server that has an address is taken to answer, sooner or later.
  if (!isIpAddress(host) && !sender.resolve(host)?.length) throw new UnknownOutput();
  return call.print('PONG\n');
}

function send(words: string[], connected: Endpoint | undefined, call: Call, sender: Sender): Status {
  const { sent, container, launches, fleet } = sender;
  const [first, verb, ...operands] = words.filter((word) => !word.startsWith('--cluster-'));
  const command = `${first} ${verb}`.toLowerCase();
  const masterId = valueAfter(words, /^--cluster-master-id$/);
  const [added, member] = operands
    .filter((word) => word !== masterId && command === '--cluster add-node')
    .map((word) => endpointOf(word.split(':')[0], word.split(':')[1], sender));
  const to = first === '--cluster' ? added : connected;
  // The server takes only an IP address, and it is the server that must reach it.
  const met =
    command === 'cluster meet' && isIpAddress(operands[0] ?? '')
      ? endpointAt(operands[0], Number(operands[1]), to?.container, fleet)
      : undefined;
  const own = launches.find(({ instance: { port } }) =>
    isSameEndpoint(container && endpointIn(container, port), to),
  );
  sent.commands.push({
    ...call.place,
    words,
    to,
    other: member ?? met ?? sent.nodeWith(operands[0]),
    master: sent.nodeWith(masterId),
    password: passwordOf(call),
    isGuess: call.shell.flow.isGuess,
    timing: own ? (own.isAwaited ? 'eachStart' : 'unclear') : 'once',
    isBeforeCreation: sent.creations.length === 0,
  });
  return call.print('OK\n');
}

/**
 * A script that joins a cluster by hand looks its nodes' ids up here. Any other script may be waiting for
 * someone else to join them, so what it would see is not known.
 */
function nodesSeenBy(asked: Endpoint, { place }: Call, sender: Sender): string {
  const { sent, given } = sender;
  const usesIds = given.all.some(({ name, text }) => name === place.file && USES_IDS.test(text));
  if (!usesIds || sent.creations.some(replicasIn)) throw new UnknownOutput();
  const created = sent.creations
    .flatMap(addressesIn)
    .map(({ host, port }) => endpointOf(host, `${port}`, sender));
  const met = sent.commands.flatMap(({ to, other }) => (other ? [to, other] : []));
  const nodes = [asked, ...created, ...met];
  if (!nodes.every((node) => node !== undefined)) throw new UnknownOutput();
  const lineOf = (node: Endpoint): string => {
    const address = `${node.container?.networks[0]?.address ?? LOOPBACK}:${node.port}@${busPortOf(node.port)}`;
    const following = sent.commands.findLast(
      ({ to, words }) => isSameEndpoint(to, node) && makesReplica(words),
    );
    const master = following?.master ?? following?.other;
    const role = master ? `slave ${sent.idOf(master)}` : 'master -';
    return `${sent.idOf(node)} ${address} ${isSameEndpoint(node, asked) ? 'myself,' : ''}${role} 0 0 0 connected\n`;
  };
  return [...new Set(nodes.map(lineOf))].join('');
}

export function makesReplica(words: readonly string[]): boolean {
  return /^cluster replicate|--cluster-(slave|replica)\b/i.test(words.join(' '));
}

function create(call: Call, sender: Sender): Status {
  const { name, args, streams, place } = call;
  const { container, launches, sent } = sender;
  const isConfirmed =
    args.includes('--cluster-yes') ||
    call.shell.environment.get('REDISCLI_CLUSTER_YES') === '1' ||
    contentOf(streams.input ?? []).startsWith('yes');
  const subject = 'redis-cli --cluster create';
  if (!isConfirmed && sender.isUnattended) sender.note('unknown', place, subject, COMPOSE_WHY.unconfirmed);
  else if (!isConfirmed) sender.note('assumed', place, subject, COMPOSE_WHY.confirmed);
  const linked = args.map((arg) => arg.replace(/^[^:]+(?=:\d+$)/, (host) => sender.linked(host)));
  const isOutOfReach = (host: string): boolean =>
    isLoopbackName(host)
      ? container?.isBridged === true && launches.length === 0 && !container.networkMode
      : !isIpAddress(host) && sender.resolve(host)?.length === 0;
  const stray = args.find((arg) => /^[\w.-]+:\d+$/.test(arg) && isOutOfReach(arg.split(':')[0]));
  if (stray && !TAKES_VALUE.test(args[args.indexOf(stray) - 1]))
    sender.note('unknown', place, stray, COMPOSE_WHY.creationReach);
  sent.creations.push({ ...place, words: [name, ...linked].map(spelledOut), password: passwordOf(call) });
  return 0;
}
