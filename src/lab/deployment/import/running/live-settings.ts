import { DEFAULT_ENGINE, ENGINE_NAMES, type EngineName } from '../../../../shared/engines.ts';
import { Config } from '../../../../redis/config/config.ts';
import { refusalOf } from '../../../../redis/config/kinds.ts';
import { PROFILES } from '../../../../redis/profiles/all.ts';
import { engineOfImage } from '../engines.ts';
import type { Setting } from '../instance.ts';
import type { Place, Report } from '../report.ts';
import type { Field } from './outputs.ts';
import type { PastedNode } from './pasted-nodes.ts';
import { RUNNING } from './reasons.ts';

/** What a failover turns on. Every version has these, though old ones say `slave`. */
const DECISIVE = [
  'appendonly',
  'save',
  'masterauth',
  'requirepass',
  'min-replicas-to-write',
  'replica-priority',
  'repl-timeout',
];

/** The settings that INFO shows too, by their fields there. */
const SHOWN_IN_INFO = {
  aof_enabled: 'appendonly',
  cluster_enabled: 'cluster-enabled',
  configured_hz: 'hz',
  maxclients: 'maxclients',
  maxmemory: 'maxmemory',
  maxmemory_policy: 'maxmemory-policy',
  repl_backlog_size: 'repl-backlog-size',
  replica_announced: 'replica-announced',
  slave_priority: 'replica-priority',
  slave_read_only: 'replica-read-only',
};

/** CONFIG GET always shows these, though nobody set them, or they follow from the topology. */
const LEFT_OUT = /^(dir|replicaof|port|pidfile|logfile|locale-collate)$/;

export function liveSetting({ file, line }: Place, name: string, ...values: (string | number)[]): Setting {
  return { file, line, name, spelling: name, values: values.map(String), isLive: true };
}

export function versionOf(node: PastedNode): { family: string; version: string } | undefined {
  const [valkey, redis] = [node.said('valkey_version'), node.said('redis_version')];
  return valkey
    ? { family: 'valkey', version: valkey }
    : redis
      ? { family: 'redis', version: redis }
      : undefined;
}

/** Without INFO, it is the engine that has the most of its settings. */
export function engineOf(node: PastedNode): EngineName | undefined {
  const named = versionOf(node);
  if (named) return engineOfImage(named.family, named.version);
  const names = [...(node.config?.fields.keys() ?? [])];
  const knownCount = (engine: EngineName): number =>
    names.filter((name) => PROFILES[engine].directives.nameOf(name)).length;
  return node.config && ENGINE_NAMES.toSorted((a, b) => knownCount(b) - knownCount(a))[0];
}

/** The decisive settings that its CONFIG GET lacks. */
export function unseenSettingsOf(node: PastedNode): string[] {
  const { directives } = PROFILES[engineOf(node) ?? DEFAULT_ENGINE];
  const seen = new Set([...(node.config?.fields.keys() ?? [])].map((name) => directives.nameOf(name)));
  return DECISIVE.filter((name) => !seen.has(directives.nameOf(name)));
}

/** A server's settings that differ from the defaults. It is running, so none of them is a reason to refuse it. */
export function serverSettingsOf(node: PastedNode, report: Report): Setting[] {
  const { directives } = PROFILES[engineOf(node) ?? DEFAULT_ENGINE];
  const config = new Config(directives);
  const settings = new Map<string, Setting>();
  const foreign: string[] = [];
  for (const [spelling, field] of [...fieldsFromInfo(node), ...(node.config?.fields ?? [])]) {
    const name = directives.nameOf(spelling);
    if (name && LEFT_OUT.test(name)) continue;
    const words = name && directives.get(name).hasWords ? field.value.split(' ') : [field.value];
    if (!name || refusalOf(() => config.read(name, words, false))) {
      if (field.value !== '') foreign.push(spelling);
    } else if (config.isDefault(name) && name !== 'protected-mode') settings.delete(name);
    else if (field.value !== '' || name === 'save') settings.set(name, liveSetting(field, name, ...words));
  }
  if (node.config && foreign.length > 0)
    report.add('notModelled', node.config.place, foreign.sort().join(' '), RUNNING.foreign(foreign.length));
  // It has clients, so whatever guards it lets them in.
  if (!settings.has('protected-mode'))
    settings.set('protected-mode', liveSetting(node.place, 'protected-mode', 'no'));
  return [...settings.values()].sort((a, b) => a.name.localeCompare(b.name, 'en'));
}

function fieldsFromInfo({ info }: PastedNode): [string, Field][] {
  return Object.entries(SHOWN_IN_INFO).flatMap(([shown, name]): [string, Field][] => {
    const field = info?.fields.get(shown);
    if (!field) return [];
    const isFlag = /_(enabled|announced|only)$/.test(shown);
    return [[name, isFlag ? { ...field, value: field.value === '1' ? 'yes' : 'no' } : field]];
  });
}
