import type { Config } from '../../../redis/config/config.ts';
import { PER_MASTER } from '../../scenario/config-lines.ts';
import type { Directives } from '../../scenario/fields.ts';
import type { Words } from '../words.ts';
import type { Instance, Setting } from './instance.ts';
import { WHY } from './reasons.ts';
import type { Report, Status } from './report.ts';
import { isSecret, spelt } from './settings.ts';

const ADDS_UP = /^(save|client-output-buffer-limit)$/;
/** Each line of these says something of its own. */
const LISTED = /^(user|rename-command)$/;
const OF_ONE_MASTER = [...PER_MASTER, 'rename-command'];

/** Lines that do not become directives of the node. */
const SET_APART: [RegExp, Status, Words?][] = [
  [/^(port|sentinel (monitor|known-\w+))$/, 'used'],
  [/^(dir|dbfilename|append(file|dir)name|cluster-config-file)$/, 'notModelled', WHY.path],
  [/^sentinel (myid|\w+-epoch)$/, 'notModelled', WHY.state],
  [/^sentinel deny-scripts-reconfig$/, 'notModelled', WHY.inert],
];

/** As a scenario spells it, where a sentinel's own lines go without the word `sentinel`. */
export function directiveOf({ name }: Setting): string {
  return name.replace(/^sentinel /, '').replace(/^primary-reboot-/, 'master-reboot-');
}

function scalarOf(written: string): string | number {
  return /^-?(0|[1-9]\d{0,14})$/.test(written) ? Number(written) : written;
}

/** As a line of a config file would hold them. */
function lineOf(words: readonly string[]): string {
  return words.map((word) => (/^$|[\s"']/.test(word) ? JSON.stringify(word) : word)).join(' ');
}

/** Gives the instance those of its settings that act in the lab and differ from the defaults, as config and flags. */
export function readDirectives(instance: Instance, judged: Config, report: Report): void {
  const [config, flags]: Directives[] = [{}, {}];
  for (const setting of instance.settings) {
    const { name, values } = setting;
    const known = judged.directives.nameOf(name);
    const apart = SET_APART.find(([pattern]) => pattern.test(name));
    if (apart)
      report.add(apart[1], setting, spelt(setting, name.includes('known-') ? 3 : Infinity), apart[2]);
    else if ((known && judged.directives.get(known).isInert) || judged.directives.isRetired(name))
      report.add('notModelled', setting, spelt(setting, 0), WHY.inert);
    else {
      const hasStandIn = isSecret(setting) || (name.endsWith('rename-command') && values.at(-1) !== '');
      report.add('used', setting, spelt(setting), hasStandIn ? WHY.standIn : undefined);
      // As a flag, even `replicaof no one` acts, by undoing what Sentinel has saved.
      const isIdle =
        known !== undefined && judged.isDefault(known) && !(name === 'replicaof' && setting.isFlag);
      if (isIdle || name === 'cluster-enabled' || isOfOneMaster(setting)) continue;
      const target = setting.isFlag && instance.hasConfigFile ? flags : config;
      const written = name === 'notify-keyspace-events' ? values.join(' ') : values.join(' ').toLowerCase();
      if (LISTED.test(name) || (ADDS_UP.test(name) && instance.all(name).length > 1))
        ((target[name] ??= []) as string[]).push(LISTED.test(name) ? lineOf(values) : written);
      else target[directiveOf(setting)] = scalarOf(written);
    }
  }
  // Before Redis 7, a new user could use every channel, which Sentinel's own user relies on.
  if (instance.last('user') && instance.isOlderThan(7, 0) && !instance.last('acl-pubsub-default'))
    config['acl-pubsub-default'] = 'allchannels';
  instance.config = { ...config, ...instance.config };
  instance.flags = flags;
}

function isOfOneMaster(setting: Setting): boolean {
  return setting.name.startsWith('sentinel ') && OF_ONE_MASTER.includes(directiveOf(setting));
}

/** What a sentinel says about one master. */
export function watchDirectivesOf(sentinel: Instance, masterName: string): Directives {
  const directives: Directives = {};
  const lines = [...(sentinel.model?.settings ?? []), ...sentinel.settings].filter(isOfOneMaster);
  for (const setting of lines.filter(({ values }) => values[0] === masterName)) {
    const [name, [, ...values]] = [directiveOf(setting), setting.values];
    if (name === 'rename-command') ((directives[name] ??= []) as string[]).push(lineOf(values));
    else directives[name] = isSecret(setting) ? values[0] : parseInt(values[0]) || 0;
  }
  return directives;
}
