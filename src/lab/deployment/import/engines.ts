import { DEFAULT_ENGINE, ENGINE_NAMES, type EngineName } from '../../../shared/engines.ts';
import { Config } from '../../../redis/config/config.ts';
import { HEADER_BYTES, RdbError } from '../../../redis/persistence/rdb/format.ts';
import { refusalOf } from '../../../redis/config/kinds.ts';
import { PROFILES } from '../../../redis/profiles/all.ts';
import { baseOf } from './files.ts';
import type { Findings, Instance } from './instance.ts';
import { COMPOSE_WHY } from './compose-reasons.ts';
import type { Report } from './report.ts';

/** The nearest of the lab's engines. An image with no version in its tag is the latest. */
export function engineOfImage(
  family: string | undefined,
  version: string | undefined,
): EngineName | undefined {
  const [major, minor = Infinity] = (version ?? '').split('.').map((part) => parseInt(part));
  if (family === 'valkey') return major < 8 ? 'redis-7.2' : 'valkey-9.1';
  if (family === 'redis') return major < 7 || (major === 7 && minor < 4) ? 'redis-7.2' : 'redis-8.8';
  return family === undefined ? undefined : DEFAULT_ENGINE;
}

const LAST_MINORS: Record<number, number> = { 2: 8, 3: 2, 4: 0, 7: 4, 8: 8 };

/** Equal for images that are known to write the same version of the dump format. */
export function dumpFormatOf(family: string | undefined, version: string | undefined): string | undefined {
  const [stated, statedMinor] = (version ?? '').split('.').map((part) => parseInt(part));
  if (family === 'valkey') return stated < 9 ? '7.2' : family;
  if (family !== 'redis') return undefined;
  const major = stated || 8;
  return major === 5 || major === 6 ? '5.0' : `${major}.${statedMinor ?? LAST_MINORS[major]}`;
}

/** Versions that run as one engine in the lab sync with each other there, and the real ones may not. */
export function reportMixedVersions(servers: readonly Instance[], report: Report): void {
  const built = servers.filter(({ dumpFormat }) => dumpFormat);
  const firsts = new Map<Instance, Instance[]>();
  for (const server of built) {
    const peers = firsts.get(server.root) ?? [];
    const first = peers.find(({ engine }) => engine === server.engine);
    if (!first) firsts.set(server.root, [...peers, server]);
    else if (first.dumpFormat !== server.dumpFormat)
      report.add('unknown', server.place, `${first.label}, ${server.label}`, COMPOSE_WHY.mixedVersions);
  }
}

function readsDump(engine: EngineName, text: string): boolean {
  const { rules, rdbVersion, directives } = PROFILES[engine];
  try {
    rules.rdb.versionIn(text.slice(0, HEADER_BYTES), rdbVersion, new Config(directives).values);
    return true;
  } catch (error) {
    if (!(error instanceof RdbError)) throw error;
    return false;
  }
}

/** How many of its settings that engine would refuse, by their names or their values. */
function refusalCountOf({ settings }: Instance, engine: EngineName): number {
  const { directives } = PROFILES[engine];
  return settings.filter(({ spelling, values }) => {
    const name = directives.nameOf(spelling);
    if (name === undefined) return !directives.isRetired(spelling);
    return refusalOf(() => directives.get(name).parse(values, undefined)) !== undefined;
  }).length;
}

/**
 * Files that name no image do not say what runs them. They are all taken to be for one engine: the
 * first that refuses the fewest of their lines and dumps.
 */
export function guessEngines({ instances, files, report }: Findings): void {
  const unknown = instances.filter(({ engine }) => engine === undefined);
  if (unknown.length === 0) return;
  const isValkey = unknown.some(
    ({ place, settings }) =>
      /valkey/i.test(baseOf(place.file)) || settings.some(({ name }) => name.startsWith('sentinel primary-')),
  );
  const objectionsTo = (engine: EngineName): number =>
    unknown.reduce((sum, instance) => sum + refusalCountOf(instance, engine), 0) +
    files.ofKind('rdb').filter(({ text }) => !readsDump(engine, text)).length;
  const candidates: readonly EngineName[] = isValkey ? ['valkey-9.1'] : ENGINE_NAMES;
  const [engine] = candidates.toSorted((a, b) => objectionsTo(a) - objectionsTo(b));
  for (const instance of unknown) instance.engine = engine;
  if (engine !== DEFAULT_ENGINE)
    report.add('assumed', unknown[0].place, `engine: ${engine}`, COMPOSE_WHY.guessedEngine(engine));
}
