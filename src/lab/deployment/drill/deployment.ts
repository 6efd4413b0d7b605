import { possibleAmong } from '../../run.ts';
import type { Step } from '../../scenario/action-schema.ts';
import { Inventory } from '../../scenario/inventory.ts';
import { countsOf, type RosterEntry, rosterOf } from '../../scenario/roster.ts';
import type { Scenario } from '../../scenario/schema.ts';
import type { Loss } from './report.ts';

export const WRITES_PER_MASTER_SECOND = 10;

/** What a drill takes from a scenario: its servers and its clients, without its story. */
export function deploymentIn(scenario: Scenario): Scenario {
  const { version, epoch, start, topology, network, load, programs, app, locks, imported } = scenario;
  const fields = Object.entries({ epoch, start, network, load, programs, app, locks, imported });
  const deployment = { version, topology, ...Object.fromEntries(fields.filter(([, value]) => value)) };
  const starts = (scenario.steps ?? []).filter(startsClient);
  const steps = possibleAmong(starts, deployment);
  return withoutBystanders(steps.length > 0 ? { ...deployment, steps } : deployment);
}

/** The spares, unless anything else in the scenario names one of them. */
export function bystandersIn(scenario: Scenario): RosterEntry[] {
  const roster = rosterOf(scenario.topology);
  const spares = roster.filter(({ role }) => role === 'spare');
  const { load, programs, steps, locks, topology } = scenario;
  const lenders = roster.flatMap(({ container }) => (typeof container === 'string' ? container : []));
  const mentions = JSON.stringify([load, programs, steps, locks, topology.names, topology.clients, lenders]);
  return spares.some(({ name }) => new RegExp(`\\b${name}\\b`).test(mentions)) ? [] : spares;
}

function withoutBystanders(scenario: Scenario): Scenario {
  const bystanders = new Set(bystandersIn(scenario).map(({ name }) => name));
  if (bystanders.size === 0) return scenario;
  const { spares: _, nodes = {}, ...topology } = scenario.topology;
  const kept = Object.entries(nodes).filter(([name]) => !bystanders.has(name));
  return { ...scenario, topology: { ...topology, nodes: Object.fromEntries(kept) } };
}

export function hasClients({ load, programs, app, locks, steps }: Scenario): boolean {
  return Boolean(load?.length || programs?.length || app || locks || steps?.some(startsClient));
}

function startsClient(step: Step): boolean {
  return 'load' in step || 'program' in step;
}

/** The drill's own application, on a host of its own. A host that is cut off gets a second copy of it. */
export function withWriter(scenario: Scenario, loss: Loss): Scenario {
  const inventory = new Inventory(scenario);
  const unused = (name: string): string => (inventory.kindOf(name) ? unused(`drill-${name}`) : name);
  const writing = { rate: WRITES_PER_MASTER_SECOND * countsOf(scenario.topology).masters, writes: 1 };
  const local =
    loss.kind === 'network' ? [{ name: unused('local-writer'), host: loss.name, ...writing }] : [];
  const writer = { name: unused('writer'), host: unused('writer-host'), ...writing };
  return { ...scenario, load: [...(scenario.load ?? []), writer, ...local] };
}
