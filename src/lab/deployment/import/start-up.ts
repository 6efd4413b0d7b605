import { elsewhereText, inModule } from '../../../shared/elsewhere.ts';
import { DEFAULT_ENGINE } from '../../../shared/engines.ts';
import { privateIp } from '../../../sim/addresses.ts';
import { fromText } from '../../../sim/bytes.ts';
import { Simulation } from '../../../sim/simulation.ts';
import { createServer } from '../../../redis/boot.ts';
import { Config } from '../../../redis/config/config.ts';
import { readConfigFile } from '../../../redis/config/file.ts';
import { profileOf } from '../../../redis/profiles/engines.ts';
import { joinWords } from '../../../redis/protocol/quoting.ts';
import { directiveElsewhere } from '../../engines/foreign-directives.ts';
import { lookalikeIn } from '../../scenario/pasted-text.ts';
import type { Words } from '../words.ts';
import { ADDRESS_WHY } from './address-reasons.ts';
import { COMPOSE_WHY } from './compose-reasons.ts';
import { directiveNamed } from './directive-names.ts';
import type { Instance, Setting } from './instance.ts';
import { IMPORT_LIMITS, PastLimit } from './limits.ts';
import { FIX, refusal, WHY } from './reasons.ts';
import { isPassedOver, mayBeTaken, releaseNeededBy } from './releases.ts';
import type { Report } from './report.ts';
import { isSecret, spelt } from './settings.ts';
import { isLoopbackName } from './site.ts';
import { UNKNOWN_VALUE } from './variables.ts';

const MOST_REFUSALS = 10;
const UNRESOLVED = "Can't resolve instance hostname.";
const UNBALANCED = 'Unbalanced quotes in configuration line';
const REMOVED_SINCE = /^(gopher-enabled|glueoutputbuf|vm-.*|hash-max-zipmap-.*)$/;
/** Those that Redis 8 and Redis Stack come with. */
const DATA_MODULE = /(redisbloom|redisearch|rejson|redistimeseries|libjson|libsearch|libvalkey_?bloom)\.so$/;
const OF_VALKEY_8 = /^events-per-io-thread$/;
const OF_WINDOWS_PORT = /^(maxheap|heapdir|persistence-available)$/;

/** Has the engine's own parser judge the settings, and keeps those that it took. */
export function judgeStartUp(instance: Instance, report: Report): Config {
  if (instance.settings.length > IMPORT_LIMITS.settingsPerNode)
    throw new PastLimit(`settings of ${instance.label}`, IMPORT_LIMITS.settingsPerNode);
  instance.doubts = [];
  checkRelease(instance);
  instance.settings = instance.settings.filter((setting) => canBeJudged(setting, instance, report));
  let resolvesNames = false;
  for (let refusals = 0; ; refusals++) {
    const simulation = new Simulation();
    giveAddressesToPeers(instance, simulation);
    const { config } = createServer(
      simulation.spawn(simulation.outside, 'import'),
      profileOf(instance.engine),
      { isSentinel: instance.isSentinel },
    );
    const lines = [...instance.settings.map(lineOf), resolvesNames ? 'sentinel resolve-hostnames yes' : ''];
    const problem = readConfigFile(config, lines.join('\n'));
    if (!problem || refusals === MOST_REFUSALS) return config;
    const setting = instance.settings[(problem.lineNumber ?? 0) - 1] ?? instance.replicaOf;
    if (!setting) {
      report.add('refused', instance.place, instance.label, refusal(problem.message, FIX.value(undefined)));
      return config;
    }
    if (problem.message === UNRESOLVED) {
      resolvesNames = true;
      noteHostname(setting, instance, report);
      continue;
    }
    // A script that writes the file in its own way may have a monitor line that could not be followed.
    if (
      instance.container &&
      instance.isSentinel &&
      problem.message.startsWith('No such master') &&
      !instance.last('sentinel monitor')
    ) {
      instance.settings = instance.settings.filter((each) => each !== setting);
      continue;
    }
    if (setting.name === 'user' && problem.message.includes('Unknown command')) {
      instance.doubts.push({ setting, why: WHY.foreignRule });
      instance.settings = instance.settings.filter((each) => each !== setting);
      continue;
    }
    // A rule that Redis cannot read may be a password that has lost its mark.
    const message = setting.name === 'user' ? problem.message.replace(/'[^]*'/, "'…'") : problem.message;
    const isKnown =
      directiveNamed(setting.name) !== undefined || /monitor|-(milliseconds|timeout)$/.test(setting.name);
    const subject = spelt(setting, isKnown ? (instance.isSentinel ? 2 : 1) : 0);
    if (mayBeTaken(setting, message, instance)) report.add('unknown', setting, subject, WHY.otherVersion);
    else refuse(setting, subject, refusal(message, fixFor(setting, message, instance)), instance, report);
    // Without its monitor line, every other line about that master would be refused too.
    if (setting.name === 'sentinel monitor' && report.isRefused) return config;
    instance.settings = instance.settings.filter((each) => each !== setting);
  }
}

/** In a container, what could not be followed may have been what mends the line. */
function refuse(setting: Setting, subject: string, why: Words, instance: Instance, report: Report): void {
  if (instance.container && instance.isIncomplete)
    report.add('unknown', setting, subject, COMPOSE_WHY.unknownSettings);
  else report.add('refused', setting, subject, why);
}

/** Lines that a running server reports, or that Bitnami's scripts write, have the lab's spelling and not their own. */
function checkRelease(instance: Instance): void {
  for (const setting of instance.settings) {
    const release = !setting.variable && !setting.isLive && releaseNeededBy(setting, instance);
    if (!release) continue;
    const why = WHY.tooNew(spelt(setting, 0), release, instance.version ?? '');
    instance.exit = { at: 'start', place: setting, why };
    return;
  }
}

/** Sentinel takes two peers whose names do not resolve for one, and refuses the second. */
function giveAddressesToPeers({ settings }: Instance, { network }: Simulation): void {
  const peers = settings.filter(
    ({ name, values }) => name.startsWith('sentinel known-') && values.length > 1,
  );
  for (const [index, { values }] of peers.entries())
    network.addresses.pointName(values[1].toLowerCase(), privateIp(index));
}

function lineOf(setting: Setting): string {
  const { name, spelling, values } = setting;
  // A number that is not known yet stands in as one that passes.
  const firstNumber = name === 'replicaof' ? 1 : 2;
  const known = values.map((value, index) =>
    index >= firstNumber && UNKNOWN_VALUE.test(value) ? '2' : value,
  );
  return joinWords([...(name.startsWith('sentinel') ? name : spelling).split(' '), ...known].map(fromText));
}

/** Sets aside what real Redis would take and the engine cannot, and what is not known. */
function canBeJudged(setting: Setting, instance: Instance, report: Report): boolean {
  const { name, values } = setting;
  if (setting.isUnbalanced) {
    const why = refusal(UNBALANCED, fixFor(setting, UNBALANCED, instance));
    refuse(setting, spelt(setting, 0), why, instance, report);
    return false;
  }
  const [doubt, harmless] = [doubtAbout(setting, instance), whyHarmless(setting, instance)];
  if (doubt) instance.doubts.push({ setting, why: doubt });
  else if (harmless) report.add('notModelled', setting, spelt(setting, 0), harmless);
  if (name === 'tls-port') instance.impliedPort = instance.port;
  if (doubt === WHY.sentinelFlag) return true;
  if (doubt ?? harmless) return false;
  // People cut the password out of a config that they paste. In a container, a blank variable has left it out.
  if (isSecret(setting)) return values.length > 0 || instance.container !== undefined;
  const stray = name === 'bind' && values.find((value) => /^(#|\/\/)/.test(value));
  if (stray) {
    const message = `Failed listening on port ${instance.port} (tcp), aborting.`;
    refuse(setting, spelt(setting, 1), refusal(message, FIX.comment), instance, report);
    return false;
  }
  if (/^dir$|name$|file$/.test(name) || !values.some((value) => UNKNOWN_VALUE.test(value)))
    return name !== 'sentinel';
  instance.isIncomplete = true;
  const isPlain = directiveNamed(name) !== undefined || name.startsWith('sentinel ');
  report.add('missing', setting, spelt(setting, isPlain ? 4 : 0), WHY.unset);
  // One unknown value may stand for both the host and the port, and then the line cannot be kept.
  return name === 'replicaof' ? values.length === 2 : name === 'sentinel monitor' && values.length === 4;
}

/** For a line that the lab cannot follow, and that could change whether a failover works. */
function doubtAbout({ name, values, isFlag }: Setting, instance: Instance): Words | undefined {
  const [value = ''] = values;
  const isOn = !/^(0|no|)$/i.test(value);
  if (/^sentinel \S+-script$/.test(name)) return WHY.script;
  if (name === 'sentinel monitor' && isFlag && !instance.configFile?.isRegenerated) return WHY.sentinelFlag;
  if (name === 'loadmodule' && !DATA_MODULE.test(value)) return WHY.module;
  // A module's own settings are named after it.
  if (/^\w+\.\w/.test(name) && !inModule(name) && instance.last('loadmodule')) return WHY.module;
  // Beside a plain port, one for TLS serves only clients, unless the nodes are told to use it.
  if (/^tls-(cluster|replication)$/.test(name) && isOn) return WHY.tls;
  if (name === 'tls-port' && isOn && instance.value('port') === '0') return WHY.tls;
  if (name === 'port' && instance.value('port') === '0' && !Number(instance.value('tls-port')))
    return WHY.noPort;
  if (name === 'bind-source-addr' && isLoopbackName(value)) return WHY.sourceAddress;
  const isOfFork =
    instance.isFork &&
    !profileOf(instance.engine).directives.nameOf(name) &&
    !/^(sentinel|rename-command|user)/.test(name);
  return isOfFork ? WHY.ofFork : undefined;
}

/** For a line that the engine would refuse, though real Redis takes it and it has no part in a failover. */
function whyHarmless(setting: Setting, instance: Instance): Words | undefined {
  const { name } = setting;
  if (isPassedOver(setting, instance)) return WHY.passedOver;
  if (name === 'loadmodule') return WHY.dataModule;
  const ofModule = inModule(name);
  if (ofModule) return elsewhereText(ofModule);
  if (/^(tls-(port|cluster|replication)|rdma-port|aclfile)$/.test(name)) return WHY.inert;
  const isOfOtherVersion =
    OF_WINDOWS_PORT.test(name) ||
    (OF_VALKEY_8.test(name) && instance.engine === 'valkey-9.1') ||
    (REMOVED_SINCE.test(name) && instance.isOlderThan(7, 0));
  return isOfOtherVersion ? WHY.otherVersion : undefined;
}

function noteHostname(setting: Setting, instance: Instance, report: Report): void {
  const isUnset = UNKNOWN_VALUE.test(setting.values[1]);
  if (isUnset || instance.isOfAnyRelease) instance.config = { 'resolve-hostnames': 'yes' };
  if (isUnset) return;
  if (instance.isOfAnyRelease) report.add('unknown', setting, spelt(setting), WHY.onlyBefore('6.2'));
  else if (instance.isOlderThan(6, 2))
    report.add('warning', setting, spelt(setting), ADDRESS_WHY.oldHostnames(instance.version ?? ''));
  else report.add('warning', setting, spelt(setting), ADDRESS_WHY.namesNeedResolving);
}

function fixFor(setting: Setting, message: string, { engine = DEFAULT_ENGINE }: Instance): Words {
  const { name, spelling, values } = setting;
  const lookalike = lookalikeIn([name, ...values].join(' '));
  if ([name, ...values].some((word) => /^(#|\/\/)|.#|;$/.test(word))) return FIX.comment;
  if (lookalike) return FIX.lookalike(lookalike);
  if (message === UNBALANCED) return FIX.quotes;
  if (message.includes('not in sentinel mode')) return FIX.sentinelMode;
  if (message.startsWith('No such master')) return FIX.masterName;
  const elsewhere = directiveElsewhere(engine, spelling, isSecret(setting) ? '' : fromText(values.join(' ')));
  if (elsewhere) return elsewhereText(elsewhere);
  const { directives } = profileOf(engine);
  const known = directives.nameOf(name);
  if (known) return FIX.value(new Config(directives).format(known));
  return /^(Bad directive|Unrecognized)/.test(message) ? FIX.spelling : FIX.value(undefined);
}
