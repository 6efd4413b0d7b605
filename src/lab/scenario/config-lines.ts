import { elsewhereText } from '../../shared/elsewhere.ts';
import { ENGINE_TITLES, type EngineName } from '../../shared/engines.ts';
import { type Bytes, fromText } from '../../sim/bytes.ts';
import { Simulation } from '../../sim/simulation.ts';
import { createServer } from '../../redis/boot.ts';
import { readConfigFile } from '../../redis/config/file.ts';
import { profileOf, profilesWhere } from '../../redis/profiles/engines.ts';
import { joinWords, splitWords } from '../../redis/protocol/quoting.ts';
import { directiveElsewhere } from '../engines/foreign-directives.ts';
import type { Directives } from './fields.ts';
import { MOST_SHOWN, type Path, type Problem, shown } from './problems.ts';

export const PER_MASTER = [
  'down-after-milliseconds',
  'failover-timeout',
  'parallel-syncs',
  'auth-pass',
  'auth-user',
  'master-reboot-down-after-period',
];
export const PER_SENTINEL = [
  'resolve-hostnames',
  'announce-hostnames',
  'announce-ip',
  'announce-port',
  'sentinel-user',
  'sentinel-pass',
  'deny-scripts-reconfig',
];
const SET_BY_TOPOLOGY = new Set<unknown>(['port', 'replicaof', 'cluster-enabled', 'cluster-port']);

/** A scenario's directives as lines of a config file. `masterNames` makes it a sentinel's. */
export function configLines(
  directives: Directives,
  engine?: EngineName,
  masterNames?: readonly string[],
): Bytes[] {
  return Object.entries(directives).flatMap(([spelling, value]) =>
    [value].flat().flatMap((each) => {
      const name = fromText(spelling.toLowerCase());
      const words = wordsOf(
        engine,
        name,
        typeof each === 'boolean' ? (each ? 'yes' : 'no') : fromText(String(each)),
      );
      if (masterNames && PER_MASTER.includes(name)) {
        return masterNames.map((master) => joinWords(['sentinel', name, master, ...words]));
      }
      return joinWords([...(masterNames && PER_SENTINEL.includes(name) ? ['sentinel'] : []), name, ...words]);
    }),
  );
}

/** What a sentinel says of one master, where `rename-command` is what it calls that master's commands. */
export function monitorLines(directives: Directives, master: string, engine: EngineName): Bytes[] {
  const { 'rename-command': renamings = [], ...settings } = directives;
  const renamed = [renamings].flat().map((each) => wordsOf(engine, 'rename-command', fromText(String(each))));
  return [
    ...configLines(settings, engine, [master]),
    ...renamed.map((words) => joinWords(['sentinel', 'rename-command', master, ...words])),
  ];
}

/** Quoted afresh, so that no value can start a line of its own. */
function wordsOf(engine: EngineName | undefined, name: string, value: Bytes): Bytes[] {
  const { directives } = profileOf(engine);
  const known = directives.nameOf(name);
  const isOneWord = known ? !directives.get(known).hasWords : /-(pass|user)$/.test(name);
  return isOneWord || value === '' ? [value] : (splitWords(value) ?? [value]);
}

/** Has the engine's own parser judge each directive. One node's own may also say what the topology would, but for its port. */
export function checkDirectives(
  directives: Directives,
  isSentinel: boolean,
  at: Path,
  engine: EngineName,
  isOfOneNode = false,
): Problem[] {
  const profile = profileOf(engine);
  const entries = Object.entries(directives);
  // Each check needs a new server, so directives are checked one by one only when they fail together.
  const areSound = entries.length === 0 || !complaintAbout(directives, isSentinel, engine);
  const problems: Problem[] = [];
  for (const [name, value] of entries) {
    const known = profile.directives.nameOf(name);
    const message =
      SET_BY_TOPOLOGY.has(known) && (!isOfOneNode || known === 'port')
        ? 'this follows from the topology and cannot be set here'
        : !areSound && refusalOf(name, value, isSentinel, engine);
    if (message && problems.push({ path: [...at, name], message }) === MOST_SHOWN) break;
  }
  return problems;
}

/** For a file that is read later, perhaps after an upgrade: it is enough that some engine accepts it. */
export function checkDirectivesOfAnyEngine(
  directives: Directives,
  at: Path,
  likeliest: EngineName,
): Problem[] {
  const problems = checkDirectives(directives, false, at, likeliest);
  if (problems.length === 0) return problems;
  const takers = profilesWhere(({ name }) => checkDirectives(directives, false, at, name).length === 0);
  return takers.length > 0 ? [] : problems;
}

function complaintAbout(directives: Directives, isSentinel: boolean, engine: EngineName): string | undefined {
  const simulation = new Simulation();
  const server = createServer(simulation.spawn(simulation.outside, 'check'), profileOf(engine), {
    isSentinel,
  });
  const preamble = isSentinel ? ['sentinel monitor mymaster 127.0.0.1 6379 2'] : [];
  const lines = configLines(directives, engine, isSentinel ? ['mymaster'] : undefined);
  return readConfigFile(server.config, [...preamble, ...lines].join('\n'))?.message;
}

function refusalOf(
  name: string,
  value: Directives[string],
  isSentinel: boolean,
  engine: EngineName,
): string | undefined {
  const message = complaintAbout({ [name]: value }, isSentinel, engine);
  if (!message) return undefined;
  const isSentinelSetting = [...PER_MASTER, ...PER_SENTINEL].includes(name.toLowerCase());
  if (isSentinelSetting && !isSentinel) return 'this is a Sentinel setting; put it under sentinelConfig';
  const elsewhere = directiveElsewhere(engine, name.toLowerCase(), fromText(String(value)));
  if (elsewhere) {
    const remedy = 'engines' in elsewhere ? ` To run that, set engine: ${elsewhere.engines[0]}` : '';
    return `${message}. ${elsewhereText(elsewhere).en}${remedy}`;
  }
  if (
    isSentinelSetting ||
    !message.startsWith('Bad directive') ||
    profileOf(engine).directives.nameOf(name)
  ) {
    return `${ENGINE_TITLES[engine].split(' ')[0]} refuses ${shown(value)}: ${message}`;
  }
  const extras = isSentinel
    ? `, or ${[...PER_MASTER, ...PER_SENTINEL].join(', ')}`
    : ', such as maxmemory or appendonly';
  return `unknown directive; allowed are those of redis.conf in ${ENGINE_TITLES[engine]}${extras}`;
}
