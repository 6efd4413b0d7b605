import { elsewhereText, inModule } from '../../../shared/elsewhere.ts';
import { DEFAULT_ENGINE } from '../../../shared/engines.ts';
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
import { directiveNamed } from './directive-names.ts';
import type { Instance, Setting } from './instance.ts';
import { IMPORT_LIMITS, PastLimit } from './limits.ts';
import { FIX, refusal, WHY } from './reasons.ts';
import type { Report } from './report.ts';
import { isSecret, spelt } from './settings.ts';
import { UNKNOWN_VALUE } from './variables.ts';

const MOST_REFUSALS = 10;
const UNRESOLVED = "Can't resolve instance hostname.";
const UNBALANCED = 'Unbalanced quotes in configuration line';
const REMOVED_SINCE = /^(gopher-enabled|glueoutputbuf|vm-.*|hash-max-zipmap-.*)$/;
const OF_WINDOWS_PORT = /^(maxheap|heapdir|persistence-available)$/;

/** Has the engine's own parser judge the settings, and keeps those that it took. */
export function judgeStartUp(instance: Instance, report: Report): Config {
  if (instance.settings.length > IMPORT_LIMITS.settingsPerNode)
    throw new PastLimit(`settings of ${instance.label}`, IMPORT_LIMITS.settingsPerNode);
  instance.hasPassword = instance.settings.some(setsPassword);
  instance.settings = instance.settings.filter((setting) => canBeJudged(setting, instance, report));
  let resolvesNames = false;
  for (let refusals = 0; ; refusals++) {
    const simulation = new Simulation();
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
    const isKnown =
      directiveNamed(setting.name) !== undefined || /monitor|-(milliseconds|timeout)$/.test(setting.name);
    const subject = spelt(setting, isKnown ? (instance.isSentinel ? 2 : 1) : 0);
    report.add(
      'refused',
      setting,
      subject,
      refusal(problem.message, fixFor(setting, problem.message, instance)),
    );
    // Without its monitor line, every other line about that master would be refused too.
    if (setting.name === 'sentinel monitor') return config;
    instance.settings = instance.settings.filter((each) => each !== setting);
  }
}

function setsPassword({ name, values }: Setting): boolean {
  if (name === 'user') return values[0] === 'default' && !values.includes('nopass');
  return name === 'aclfile' || (name === 'requirepass' && values[0] !== '');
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
    report.add(
      'refused',
      setting,
      spelt(setting, 0),
      refusal(UNBALANCED, fixFor(setting, UNBALANCED, instance)),
    );
    return false;
  }
  const why = whyNotModelled(setting, instance);
  if (why) {
    report.add('notModelled', setting, spelt(setting, 0), why);
    if (name === 'tls-port') instance.impliedPort = instance.port;
    return false;
  }
  if (isSecret(setting)) return values.length > 0;
  const stray = name === 'bind' && values.find((value) => /^(#|\/\/)/.test(value));
  if (stray) {
    const message = `Failed listening on port ${instance.port} (tcp), aborting.`;
    report.add('refused', setting, spelt(setting, 1), refusal(message, FIX.comment));
    return false;
  }
  if (/^dir$|name$|file$/.test(name) || !values.some((value) => UNKNOWN_VALUE.test(value)))
    return name !== 'sentinel';
  instance.isIncomplete = true;
  const isPlain = directiveNamed(name) !== undefined || name.startsWith('sentinel ');
  report.add('missing', setting, spelt(setting, isPlain ? 4 : 0), WHY.unset);
  return name === 'replicaof' || name === 'sentinel monitor';
}

function whyNotModelled({ name }: Setting, instance: Instance): Words | undefined {
  if (/^(user|aclfile)$/.test(name)) return WHY.password;
  if (/^sentinel \S+-script$/.test(name)) return WHY.script;
  if (name === 'loadmodule') return WHY.module;
  const ofModule = inModule(name);
  if (ofModule) return elsewhereText(ofModule);
  if (/^(tls-(port|cluster|replication)|rdma-port)$/.test(name)) return WHY.inert;
  const isOfOtherVersion =
    OF_WINDOWS_PORT.test(name) ||
    (REMOVED_SINCE.test(name) && instance.isOlderThan(7, 0)) ||
    (instance.isFork &&
      !profileOf(instance.engine).directives.nameOf(name) &&
      !/^(sentinel|rename-command)/.test(name));
  return isOfOtherVersion ? WHY.otherVersion : undefined;
}

function noteHostname(setting: Setting, instance: Instance, report: Report): void {
  if (UNKNOWN_VALUE.test(setting.values[1])) return;
  if (instance.isOlderThan(6, 2))
    report.add('warning', setting, spelt(setting), WHY.oldHostnames(instance.version ?? ''));
  else report.add('refused', setting, spelt(setting), refusal(UNRESOLVED, FIX.hostname));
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
