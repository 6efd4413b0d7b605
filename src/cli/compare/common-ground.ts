import { isProgramLine } from '../../shared/console.ts';
import { isMove } from '../../lab/actions/names.ts';
import { confined, OUTWARD_DIRECTIVE } from '../../lab/deployment/confine.ts';
import { Run } from '../../lab/run.ts';
import { type Step, verbOf } from '../../lab/scenario/action-schema.ts';
import type { Scenario, Topology } from '../../lab/scenario/schema.ts';
import type { World } from '../../lab/world/world.ts';
import { argumentsOf, hostIndexIn } from './commands.ts';

/** What the lab's network is set to when the real processes share one machine. */
export const LOOPBACK_NETWORK = { latency: 0.02, jitter: 0.01 };

const VERBS = ['kill', 'stop', 'restart', 'pause', 'resume', 'run'] as const;
const FIELDS = ['version', 'title', 'seed', 'start', 'topology', 'steps', 'until'];

export interface CommonGround {
  scenario: Scenario;
  /** A phrase for each thing that was taken out. */
  leftOut: string[];
}

/** The part of a scenario that real processes on one machine can run. Both sides then run just that. */
export function commonGroundOf(whole: Scenario): CommonGround {
  const leftOut = Object.keys(whole).filter((field) => !FIELDS.includes(field));
  const { version, title, seed, until } = whole;
  const isColdCluster = (whole.start ?? 'settled') !== 'settled' && whole.topology.mode === 'cluster';
  if (isColdCluster) leftOut.push('the cold start of a cluster');
  const start = isColdCluster ? undefined : whole.start;
  const topology = plainTopology(whole.topology, leftOut);
  const scenario = { version, title, seed, until, start, topology, network: LOOPBACK_NETWORK };
  const { world } = new Run(scenario);
  const steps = whole.steps?.filter((step) => {
    const problem = problemWith(step, world);
    if (problem) leftOut.push(`the step at ${step.at / 1000} s: ${problem}`);
    return !problem;
  });
  return { scenario: { ...scenario, steps }, leftOut };
}

/** The node that a step acts on. */
export function subjectOf(step: Step): string {
  return 'run' in step ? step.node : String(Reflect.get(step, verbOf(step) as string));
}

function plainTopology(whole: Topology, leftOut: string[]): Topology {
  const { topology, leftOut: directives } = confined(whole);
  leftOut.push(...directives.map((name) => `the setting ${name}`));
  const holders = [topology, ...Object.values(topology.nodes ?? {})];
  for (const field of ['cpu', 'probe', 'grace'] as const) {
    if (holders.some((holder) => holder[field] !== undefined)) leftOut.push(field);
    for (const holder of holders) delete holder[field];
  }
  const nodes = Object.values(topology.nodes ?? {});
  if (nodes.some(({ configFile = 'writable' }) => configFile !== 'writable')) leftOut.push('configFile');
  for (const node of nodes) delete node.configFile;
  const hosts = Object.values(topology.hosts ?? {});
  if (hosts.some(({ disk }) => disk !== undefined)) leftOut.push('the size of disks');
  if (hosts.some(({ memory }) => memory !== undefined)) leftOut.push('the memory of hosts');
  for (const host of hosts) host.disk = host.memory = undefined;
  return topology;
}

function problemWith(step: Step, world: World): string | undefined {
  const verb = verbOf(step);
  if (!VERBS.some((each) => each === verb)) return `it cannot do ${verb}, only ${VERBS.join(', ')}`;
  if (!world.nodes.has(subjectOf(step))) return `${subjectOf(step)} is not one of the starting servers`;
  if ('restart' in step && isMove(step)) return 'it cannot give a server a new address';
  if (!('run' in step)) return undefined;
  if (step.follow || isProgramLine(step.run)) return 'it cannot run redis-cli or follow redirects';
  const args = argumentsOf(step.run);
  const hostIndex = hostIndexIn(args);
  if (
    hostIndex !== undefined &&
    !world.nodeAt({ host: args[hostIndex] ?? '', port: Number(args[hostIndex + 1]) })
  ) {
    return 'the command names an address that no node has';
  }
  const setsDirectives = /^(config|sentinel config) set /i.test(args.join(' '));
  const outward = setsDirectives && args.slice(2).find((arg) => OUTWARD_DIRECTIVE.test(arg));
  return outward ? `the command sets ${outward}` : undefined;
}
