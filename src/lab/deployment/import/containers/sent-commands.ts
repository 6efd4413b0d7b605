// What becomes of the commands that scripts send to running servers. One that a server would have forgotten after
// a restart is not the same as a line in its config, so it matters who sends it and whether the server saves it.
import { isIpAddress } from '../../../../sim/addresses.ts';
import { SLOT_COUNT, type SlotRange } from '../../../../sharding/slots.ts';
import { COMPOSE_WHY } from '../compose-reasons.ts';
import type { ClusterStep, Findings, Instance, Setting } from '../instance.ts';
import { SCRIPT_WHY } from '../script-reasons.ts';
import { settingOf } from '../settings.ts';
import { isKnown, spelledOut } from '../variables.ts';
import { isSameEndpoint, serverAt } from './endpoints.ts';
import type { Fleet } from './fleet.ts';
import { makesReplica, type Sent, type SentCommand } from './redis-cli.ts';

/** The settings that `CONFIG SET` is followed for. A server refuses to change some of the others while it runs. */
const SETTABLE =
  /^(requirepass|master(auth|user)|(replica|repl|min-replicas|cluster-announce)-.*|cluster-(node-timeout|require-full-coverage)|maxmemory.*|append(only|fsync)|save)$/;
const WITHOUT_EFFECT = /^config (rewrite|set (loglevel|notify-keyspace-events|(slowlog|latency)-\S+) \S*)$/;
const OF_A_WATCH = /^(down-after-milliseconds|failover-timeout|parallel-syncs|auth-(pass|user))$/;

/** Each command is compared with all the others, which would take long for more of them. */
const MOST_COMPARED = 2000;

/** Applies each command to the server that it reaches, or else reports it as unknown. */
export function applySent(sent: Sent, fleet: Fleet, findings: Findings): void {
  for (const command of sent.commands) {
    const server = serverAt(command.to, findings.instances);
    const isFollowed =
      server !== undefined &&
      obeys(server, command) &&
      new Delivery(command, server, sent, fleet, findings).apply();
    if (!isFollowed) findings.report.add('unknown', command, subjectOf(command), COMPOSE_WHY.changesServer);
  }
}

/** Any later word may be a password. */
function subjectOf({ words }: SentCommand): string {
  return ['redis-cli', ...(/^[a-z-]+/i.exec(words[0] ?? '') ?? [])].join(' ');
}

function obeys(server: Instance, { password }: SentCommand): boolean {
  const required = server.value('requirepass');
  const hasOwnRules = ['user', 'aclfile', 'rename-command'].some((name) => server.last(name));
  return !hasOwnRules && (!required || required === password);
}

/** One command, at its server. */
class Delivery {
  private readonly words: string[];

  constructor(
    private readonly command: SentCommand,
    private readonly server: Instance,
    private readonly sent: Sent,
    private readonly fleet: Fleet,
    private readonly findings: Findings,
  ) {
    this.words = command.words.map(spelledOut);
  }

  /** False if it cannot be followed. */
  apply(): boolean {
    const { command, server, words } = this;
    const text = words.join(' ').toLowerCase();
    if (WITHOUT_EFFECT.test(text)) return true;
    if (/^(--)?cluster /.test(text)) return server.isClustered && this.joinCluster(text);
    if (command.isGuess || command.timing === 'unclear' || this.isRepeated) return false;
    if (/^sentinel (monitor|set) /.test(text)) return server.isSentinel && this.watch();
    if (server.isSentinel) return false;
    if (/^config set \S+ /.test(text) && words.length === 4) return this.configure();
    return /^(replica|slave)of \S+ \d+$/.test(text) && isKnown(...command.words) && this.follow();
  }

  /** As by a loop that never ends. */
  private get isRepeated(): boolean {
    const { command, sent } = this;
    const isTwin = ({ line, words, to }: SentCommand): boolean =>
      line === command.line && words.join() === command.words.join() && isSameEndpoint(to, command.to);
    return sent.commands.length > MOST_COMPARED || sent.commands.filter(isTwin).length > 1;
  }

  private get keepsItsFile(): boolean {
    const { configFile } = this.server;
    return configFile?.access === 'writable' && !configFile.isRegenerated;
  }

  /** A later `CONFIG REWRITE` puts it in the server's file. */
  private get isSaved(): boolean {
    const { command, sent } = this;
    const later = sent.commands.slice(sent.commands.indexOf(command));
    const saves = ({ words, to, isGuess }: SentCommand): boolean =>
      words.join(' ').toLowerCase() === 'config rewrite' && isSameEndpoint(to, command.to) && !isGuess;
    return this.keepsItsFile && later.some(saves);
  }

  private follow(): boolean {
    const { command, server, words } = this;
    if (server.isClustered || server.replicaOf) return false;
    server.isAttachedLive = command.timing === 'once' && !this.isSaved;
    return this.add(settingOf(command, words.with(1, this.linked(words[1]))));
  }

  private configure(): boolean {
    const { command, server, words } = this;
    const setting = settingOf(command, words.slice(2));
    const isOverridden = server.last(setting.name)?.isFlag;
    const lasts = command.timing === 'eachStart' || (this.isSaved && !isOverridden);
    return SETTABLE.test(setting.name) && lasts && this.add(setting);
  }

  /** A sentinel saves every change by itself. */
  private watch(): boolean {
    const { command, server } = this;
    const [, verb, name, ...values] = this.words;
    const isWatched = server.all('sentinel monitor').some((setting) => setting.values[0] === name);
    if (command.timing === 'once' && !this.keepsItsFile) return false;
    if (verb.toLowerCase() === 'set') {
      const pairs = values.flatMap((key, index) =>
        index % 2 === 0 ? [[key.toLowerCase(), values[index + 1]]] : [],
      );
      const isSettable = pairs.every(([key, value]) => OF_A_WATCH.test(key) && value !== undefined);
      return (
        isWatched &&
        isSettable &&
        pairs.every(([key, value]) => this.add(settingOf(command, ['sentinel', key, name, value])))
      );
    }
    const [host = '', ...rest] = values;
    const takesHost = isIpAddress(host) || server.value('sentinel resolve-hostnames') === 'yes';
    return (
      !isWatched &&
      takesHost &&
      rest.length === 2 &&
      this.add(settingOf(command, ['sentinel', 'monitor', name, this.linked(host), ...rest]))
    );
  }

  /** It is the server that looks a name up, with the links of its own container. */
  private linked(host: string): string {
    const { fleet, server } = this;
    const service = fleet.services.find(({ containers }) =>
      containers.some((each) => each === server.container),
    );
    return service ? fleet.linked(host, service) : host;
  }

  private add(setting: Setting): true {
    const { command, server, findings } = this;
    const isFlag = command.timing === 'eachStart' && !server.isSentinel;
    // A server without a config file has only flags.
    server.settings.push({
      ...setting,
      isFlag: isFlag || !server.configFile,
      isLive: command.timing === 'once',
    });
    if (command.timing === 'once')
      findings.report.add('assumed', command, subjectOf(command), SCRIPT_WHY.sentOnce);
    else if (isFlag) findings.report.add('used', command, subjectOf(command), SCRIPT_WHY.sentAtEachStart);
    return true;
  }

  private joinCluster(text: string): boolean {
    const { command, sent, findings } = this;
    // Many scripts wipe the nodes first, so that they can be run again.
    if (text.startsWith('cluster reset'))
      return command.timing === 'once' && command.isBeforeCreation && sent.creations.length > 0;
    const steps = this.clusterSteps(text);
    findings.clusterSteps.push(...(steps ?? []));
    if (steps) findings.report.add('used', command, subjectOf(command));
    return steps !== undefined;
  }

  private clusterSteps(text: string): ClusterStep[] | undefined {
    const { command, server: node, words, findings } = this;
    const at = { file: command.file, line: command.line, node };
    const [other, master] = [command.other, command.master].map((each) => serverAt(each, findings.instances));
    const [, isOfRanges, numbers] = /^cluster addslots(range)? ([\d ]+)$/.exec(text) ?? [];
    if (numbers) {
      const ranges = rangesIn(numbers.split(' ').map(Number), Boolean(isOfRanges));
      return ranges && [{ ...at, kind: 'slots', ranges }];
    }
    if (!other) return undefined;
    if (text.startsWith('cluster replicate')) return [{ ...at, kind: 'replicate', master: other }];
    if (!/^cluster meet|^--cluster add-node/.test(text)) return undefined;
    // Before Redis 7, redis-cli hands a host name on to the server, which takes only addresses.
    if (node.isOlderThan(7, 0) && /[a-z][^\s:]*:\d/.test(text)) return undefined;
    // Through a published port they would also need the bus port, and the right address to announce.
    const isByLoopback = /(^| )(127\.|localhost)/.test(text);
    if (isByLoopback && !node.sharesStackWith(other) && (node.isBridged || other.isBridged)) return undefined;
    const meeting: ClusterStep = { ...at, kind: 'meet', other };
    if (!makesReplica(words)) return [meeting];
    return master || !text.includes('master-id')
      ? [meeting, { ...at, kind: 'replicate', master }]
      : undefined;
  }
}

function rangesIn(numbers: readonly number[], arePairs: boolean): SlotRange[] | undefined {
  const ranges = numbers.flatMap((first, index): SlotRange[] =>
    !arePairs ? [[first, first]] : index % 2 === 0 ? [[first, numbers[index + 1]]] : [],
  );
  return ranges.every(([first, last]) => first <= last && last < SLOT_COUNT) ? ranges : undefined;
}
