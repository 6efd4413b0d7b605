// An answer is read as a flat list of changes, each a path and a value, so that every spelling of one setting
// meets the same lock. These three are the same change:
//
//     load: [{ name: shop, timeout: 2s }]
//     load: { shop: { timeout: 2s } }
//     load.shop.timeout: 2s
import { isMapping } from '../../shared/mapping.ts';
import { nested, overlay } from '../../shared/overlay.ts';
import { profileOf, profilesWhere } from '../../redis/profiles/engines.ts';
import { InputError, type Path, refuse, shown } from '../scenario/problems.ts';
import { loadNameOf } from '../scenario/roster.ts';
import type { SettingPath } from '../what-if/settings.ts';

export interface Change {
  path: SettingPath;
  value: unknown;
  /** Where the answer has it. */
  writtenAt: Path;
}

type Mapping = Record<string, unknown>;

/** The lists whose items merge by name, and how an item's name is found. */
export const NAMED_LISTS = new Map<string, (item: Mapping, index: number) => unknown>([
  ['load', loadNameOf],
  ['programs', ({ name }) => name],
]);

export function startsWith(path: SettingPath, start: SettingPath): boolean {
  return start.every((field, index) => field === path[index]);
}

/** Whether its last field is a directive of redis.conf or sentinel.conf. */
export function isConfigPath(path: SettingPath): boolean {
  return path[0] === 'topology' && ['config', 'sentinelConfig'].includes(path.at(-2) ?? '');
}

/** Redis ignores the case of a directive, and knows some by two names. */
export function usualSpellingOf(path: SettingPath): SettingPath {
  if (!isConfigPath(path)) return path;
  const name = path[path.length - 1].toLowerCase();
  const [profile] = profileOf().directives.nameOf(name)
    ? [profileOf()]
    : profilesWhere(({ directives }) => directives.nameOf(name));
  return path.with(-1, profile?.directives.nameOf(name) ?? name);
}

/** Throws an InputError. A mapping at a path that `isWhole` is one value, and not a change to each of its fields. */
export function changesIn(answer: unknown, isWhole: (path: SettingPath) => boolean = () => false): Change[] {
  if (answer === null) return [];
  if (!isMapping(answer))
    refuse(
      `expected the settings to change, such as { topology: { quorum: 2 } }, but found ${shown(answer)}`,
    );
  const changes = new Map<string, Change>();
  const collect = (written: unknown, path: SettingPath, writtenAt: Path): void => {
    const parts = isWhole(path) ? [] : partsOf(written, path);
    for (const { fields, key, value } of parts)
      collect(value, usualSpellingOf([...path, ...fields]), [...writtenAt, key]);
    if (parts.length > 0 || path.length === 0) return;
    const id = JSON.stringify(path);
    if (changes.has(id)) throw new InputError([{ path: writtenAt, message: 'this setting is given twice' }]);
    changes.set(id, { path, value: written, writtenAt });
  };
  collect(answer, [], []);
  return [...changes.values()];
}

interface Part {
  fields: string[];
  key: PropertyKey;
  value: unknown;
}

function partsOf(written: unknown, path: SettingPath): Part[] {
  if (isMapping(written))
    return Object.entries(written).map(([key, value]) => ({
      fields: path.length === 0 ? key.split('.') : [key],
      key,
      value,
    }));
  const nameOf = path.length === 1 && NAMED_LISTS.get(path[0]);
  if (!nameOf || !Array.isArray(written) || !written.every(isMapping)) return [];
  return written.map((item: Mapping, key) => {
    if (nameOf(item, key) === undefined)
      throw new InputError([{ path: [...path, key], message: 'expected the name of the program to change' }]);
    const { name: _, ...value } = item;
    return { fields: [String(nameOf(item, key))], key, value };
  });
}

/** A scenario in the shape that paths name: its named lists are mappings, and its directives have their usual spelling. */
export function byPath(scenario: object): Mapping {
  const respelt = (value: unknown, path: SettingPath): unknown => {
    const parts = partsOf(value, path).map(({ fields, value: inner }): [string, unknown] => {
      const innerPath = usualSpellingOf([...path, ...fields]);
      return [innerPath[path.length], respelt(inner, innerPath)];
    });
    return parts.length > 0 ? Object.fromEntries(parts) : value;
  };
  return Object.fromEntries(
    Object.entries(scenario).map(([field, value]) => [field, respelt(value, [field])]),
  );
}

/** The scenario with those changes, not yet checked. */
export function withChanges(scenario: object, changes: readonly Omit<Change, 'writtenAt'>[]): Mapping {
  const changed = changes.reduce(
    (settings: unknown, { path, value }) => overlay(settings, nested(path, value)),
    byPath(scenario),
  ) as Mapping;
  for (const field of NAMED_LISTS.keys()) {
    const items = changed[field];
    if (isMapping(items))
      changed[field] = Object.entries(items).map(([name, item]) =>
        isMapping(item) ? { ...item, name } : item,
      );
  }
  return changed;
}
