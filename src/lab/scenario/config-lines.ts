import { type Bytes, fromText } from '../../sim/bytes.ts';
import { Simulation } from '../../sim/simulation.ts';
import { createServer } from '../../redis/boot.ts';
import { readConfigFile } from '../../redis/config/file.ts';
import { REDIS_7_2 } from '../../redis/profiles/redis-7.2.ts';
import { joinWords, splitWords } from '../../redis/protocol/quoting.ts';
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
const PER_SENTINEL = [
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
export function configLines(directives: Directives, masterNames?: readonly string[]): Bytes[] {
  return Object.entries(directives).flatMap(([spelling, value]) =>
    [value].flat().flatMap((each) => {
      const name = fromText(spelling.toLowerCase());
      const words = wordsOf(name, typeof each === 'boolean' ? (each ? 'yes' : 'no') : fromText(String(each)));
      if (masterNames && PER_MASTER.includes(name)) {
        return masterNames.map((master) => joinWords(['sentinel', name, master, ...words]));
      }
      return joinWords([...(masterNames && PER_SENTINEL.includes(name) ? ['sentinel'] : []), name, ...words]);
    }),
  );
}

/** Quoted afresh, so that no value can start a line of its own. */
function wordsOf(name: string, value: Bytes): Bytes[] {
  const known = REDIS_7_2.directives.nameOf(name);
  const isOneWord = known ? !REDIS_7_2.directives.get(known).hasWords : /-(pass|user)$/.test(name);
  return isOneWord || value === '' ? [value] : (splitWords(value) ?? [value]);
}

/** Has the engine's own parser judge each directive. */
export function checkDirectives(directives: Directives, isSentinel: boolean, at: Path): Problem[] {
  const entries = Object.entries(directives);
  // Each check needs a new server, so directives are checked one by one only when they fail together.
  const areSound = entries.length === 0 || !complaintAbout(directives, isSentinel);
  const problems: Problem[] = [];
  for (const [name, value] of entries) {
    const message = SET_BY_TOPOLOGY.has(REDIS_7_2.directives.nameOf(name))
      ? 'this follows from the topology and cannot be set here'
      : !areSound && refusalOf(name, value, isSentinel);
    if (message && problems.push({ path: [...at, name], message }) === MOST_SHOWN) break;
  }
  return problems;
}

function complaintAbout(directives: Directives, isSentinel: boolean): string | undefined {
  const simulation = new Simulation();
  const server = createServer(simulation.spawn(simulation.outside, 'check'), REDIS_7_2, { isSentinel });
  const preamble = isSentinel ? ['sentinel monitor mymaster 127.0.0.1 6379 2'] : [];
  const lines = configLines(directives, isSentinel ? ['mymaster'] : undefined);
  return readConfigFile(server.config, [...preamble, ...lines].join('\n'))?.message;
}

function refusalOf(name: string, value: Directives[string], isSentinel: boolean): string | undefined {
  const message = complaintAbout({ [name]: value }, isSentinel);
  if (!message) return undefined;
  const isSentinelSetting = [...PER_MASTER, ...PER_SENTINEL].includes(name.toLowerCase());
  if (isSentinelSetting && !isSentinel) return 'this is a Sentinel setting; put it under sentinelConfig';
  if (isSentinelSetting || !message.startsWith('Bad directive') || REDIS_7_2.directives.nameOf(name)) {
    return `Redis refuses ${shown(value)}: ${message}`;
  }
  const extras = isSentinel
    ? `, or ${[...PER_MASTER, ...PER_SENTINEL].join(', ')}`
    : ', such as maxmemory or appendonly';
  return `unknown directive; allowed are those of redis.conf in Redis 7.2${extras}`;
}
