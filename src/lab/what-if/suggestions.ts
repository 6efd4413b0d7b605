import { kindOf } from '../actions/actions.ts';
import { DATABASE_DEFAULTS } from '../app/schema.ts';
import { LIMITS } from '../limits.ts';
import type { Step } from '../scenario/action-schema.ts';
import { countsOf, loadNameOf, nodeCountOf } from '../scenario/roster.ts';
import type { Scenario } from '../scenario/schema.ts';
import type { Change } from './change.ts';
import { type Difference, settingDifference } from './differences.ts';
import { settingOf } from './settings.ts';

export interface Suggestion {
  change: Change;
  difference: Difference;
}

const MOST_SUGGESTIONS = 8;
const SHORT_WAIT_MS = 1000;
const LONG_WAIT_MS = 5000;
const SLOW_NETWORK_MS = 50;
/** A server that is slowed this much is the subject of its lab. */
const VERY_SLOW_CPU = 40;
const FEW_CORES = 4;
const SERVER_FAULTS = ['kill', 'stop', 'restart', 'powerOff', 'cut', 'redis'];

/** Whether it suits the run, the setting's path, and the value to try given the present one. */
type Idea = [suits: boolean, setting: string, tried: (present: unknown) => string | number];

const otherWait = (ms: unknown): number => (Number(ms) > SHORT_WAIT_MS ? SHORT_WAIT_MS : LONG_WAIT_MS);
const other =
  <T extends string | number>(usual: T, changed: T) =>
  (present: unknown): T =>
    String(present) === String(usual) ? changed : usual;

/** A few changes that are worth trying on that run, those nearest to its subject first. */
export function suggestionsFor(recording: Scenario, nowMs: number): Suggestion[] {
  const ofSettings = ideasFor(recording)
    .filter(([suits]) => suits)
    .map(([, setting, tried]): Suggestion => {
      const path = setting.split('.');
      const value = tried(settingOf(recording, path));
      return { change: { setting, value }, difference: settingDifference(recording, path, value) };
    });
  const fault = recording.steps?.findLast((step) => step.at <= nowMs && kindOf(step) === 'fault');
  // Another seed suits every run, and comes last.
  const [first, ...rest] = ofSettings.slice(0, -1);
  const all = [first, ...(fault ? [insteadOf(fault)] : []), ...rest];
  return [...all.slice(0, MOST_SUGGESTIONS - 1), ...ofSettings.slice(-1)];
}

function insteadOf(step: Step): Suggestion {
  const instead = counterpartOf(step);
  return { change: { step, instead }, difference: { from: step, to: instead } };
}

/** Undefined if the step is best left out. */
function counterpartOf(step: Step): Step | undefined {
  if ('kill' in step) return { at: step.at, pause: step.kill };
  if ('pause' in step) return { at: step.at, kill: step.pause };
  return 'hotKey' in step ? { ...step, rate: step.rate / 2 } : undefined;
}

function ideasFor(recording: Scenario): Idea[] {
  const { steps = [] } = recording;
  const ofSubject = [lockIdeas, memoryIdeas, cacheIdeas, overloadIdeas].flatMap((ideas) => ideas(recording));
  // A lab about something else has no use for the settings of failover until a server has been struck.
  const isAboutFailure =
    ofSubject.length === 0 || steps.some((step) => SERVER_FAULTS.some((verb) => verb in step));
  return [
    ...ofSubject,
    ...(isAboutFailure ? failureIdeas(recording) : []),
    [true, 'network.latency', (ms) => (Number(ms) < SLOW_NETWORK_MS ? SLOW_NETWORK_MS : 1)],
    [true, 'seed', (seed) => (Number(seed) + 1) % Number.MAX_SAFE_INTEGER],
  ];
}

function lockIdeas({ locks }: Scenario): Idea[] {
  if (!locks) return [];
  return [
    [true, 'locks.lease', (ms) => Math.min(LIMITS.runMs, Number(ms) * 3)],
    [true, 'locks.fencing', other('none', 'incr')],
    [locks.kind !== 'watchdog', 'locks.kind', () => 'watchdog'],
  ];
}

function memoryIdeas({ topology: { config = {} } }: Scenario): Idea[] {
  if (!config.maxmemory) return [];
  const present = config['maxmemory-policy'] ?? 'noeviction';
  return [
    ...['allkeys-lfu', 'allkeys-lru', 'volatile-ttl', 'noeviction'].map((policy): Idea => [
      policy !== present,
      'topology.config.maxmemory-policy',
      () => policy,
    ]),
    [present !== 'noeviction', 'topology.config.maxmemory-samples', other(5, 10)],
  ];
}

function cacheIdeas({ app, steps = [] }: Scenario): Idea[] {
  if (!app) return [];
  const { cores, query, hotQuery } = { ...DATABASE_DEFAULTS, ...app.database };
  const streams = Object.entries(app.traffic ?? {});
  const asksForAbsent = [...streams.map(([, stream]) => stream), ...steps].some(
    (each) => 'absent' in each && Boolean(each.absent),
  );
  const hasHotQuery = hotQuery !== undefined;
  return [
    [asksForAbsent && !app.remedies?.cacheNull, 'app.remedies.cacheNull', () => 'true'],
    [asksForAbsent && !app.remedies?.bloom, 'app.remedies.bloom', () => 'true'],
    [hasHotQuery, 'app.database.hotQuery', (ms) => Math.min(LIMITS.runMs, Number(ms) * 2 || SHORT_WAIT_MS)],
    [!hasHotQuery && !asksForAbsent && query > 0, 'app.database.query', (ms) => Number(ms) / 10],
    ...streams
      .slice(0, 1)
      .map(([name, { rate = 0 }]): Idea => [
        rate > 0 && !asksForAbsent && !name.includes('.'),
        `app.traffic.${name}.rate`,
        () => rate / 4,
      ]),
    [cores > FEW_CORES, 'app.database.cores', () => FEW_CORES],
    [true, 'app.ttl', (ms) => (Number(ms) > LONG_WAIT_MS ? LONG_WAIT_MS : 60_000)],
  ];
}

function overloadIdeas({ topology: { cpu = 1 }, load = [] }: Scenario): Idea[] {
  if (cpu < VERY_SLOW_CPU) return [];
  const [name] = load.map(loadNameOf);
  return [
    [true, 'topology.cpu', () => Math.round(cpu / 2)],
    [name?.includes('.') === false, `load.${name}.timeout`, (ms) => Math.ceil(Number(ms) / 4)],
  ];
}

function failureIdeas({ topology, load = [], app, locks, steps = [] }: Scenario): Idea[] {
  const { mode } = topology;
  const { masters, replicas, sentinels } = countsOf(topology);
  const hasReplicas = replicas.every((count) => count > 0);
  const hasWriters =
    load.length > 0 ||
    Boolean(app ?? locks) ||
    steps.some((step) => 'load' in step || ('run' in step && step.client !== undefined));
  const canGrow =
    mode !== 'standalone' && new Set(replicas).size === 1 && nodeCountOf(topology) + masters <= LIMITS.nodes;
  const hasOwnBacklog = hasReplicas && typeof topology.config?.['repl-backlog-size'] === 'number';
  return [
    [hasOwnBacklog, 'topology.config.repl-backlog-size', (size) => Math.ceil(Number(size) / 4)],
    [hasOwnBacklog, 'topology.config.repl-backlog-size', (size) => Number(size) * 4],
    [mode === 'sentinel', 'topology.sentinelConfig.down-after-milliseconds', otherWait],
    [mode === 'cluster', 'topology.config.cluster-node-timeout', otherWait],
    [hasReplicas && hasWriters, 'topology.config.min-replicas-to-write', other(0, 1)],
    [sentinels > 1, 'topology.quorum', (quorum) => (quorum === sentinels ? sentinels - 1 : sentinels)],
    [sentinels === 3 && !hasWriters, 'topology.sentinels', () => 5],
    [mode === 'cluster' && hasWriters, 'topology.config.cluster-require-full-coverage', other('yes', 'no')],
    [canGrow, 'topology.replicas', (count) => Number(count) + 1],
    [hasWriters, 'topology.config.appendonly', other('no', 'yes')],
  ];
}
