import type * as z from 'zod/mini';
import { isMapping } from '../../shared/mapping.ts';
import { noteAction, problemsWithAction } from '../actions/actions.ts';
import { checkLesson } from '../lesson/check.ts';
import { problemsWithApp } from '../app/schema.ts';
import { LIMITS } from '../limits.ts';
import { problemsWithLocks } from '../locks/schema.ts';
import { problemsWithPrograms } from '../programs/check.ts';
import { problemsWithSupervision } from '../supervision/schema.ts';
import { ACTIONS, type CheckedAction, type Step, verbOf, VERBS } from './action-schema.ts';
import { problemsWithAddresses, PROXY_NAME } from './addresses.ts';
import { Inventory, problemsWithSentinelCount } from './inventory.ts';
import { checkConditions } from './condition-schema.ts';
import { checkDirectives } from './config-lines.ts';
import { duration, fields } from './fields.ts';
import { conform, InputError, type Path, type Problem, refuse, shown } from './problems.ts';
import { countsOf, engineOf, loadNameOf, nodeCountOf, rosterOf } from './roster.ts';
import {
  FORMAT_VERSION,
  type Scenario,
  scenarioSchema,
  type Show,
  showSchema,
  type Topology,
} from './schema.ts';
import { overlaid, type Variant, type variantSchema } from './variants.ts';
import { problemsWithShards } from './shards.ts';
import { problemsWithHosts } from './hosts.ts';
import { problemsWithWiring } from './wiring-check.ts';

type Schemas<T> = Record<string, z.ZodMiniType<T>>;

function schemasWith<T>(extra: z.core.$ZodLooseShape): Schemas<T> {
  return Object.fromEntries(
    VERBS.map((verb) => [verb, fields({ ...extra, ...ACTIONS[verb].fields })]),
  ) as Schemas<T>;
}

/** YAML reads a field as null when all that was under it has been commented out. */
const MAY_BE_EMPTY = ['title', 'load', 'programs', 'steps', 'expect', 'variants'];
const ACTION_SCHEMAS = schemasWith<CheckedAction>({});
export const STEP_SCHEMAS = schemasWith<Step>({ at: duration });

/** The one door that a scenario enters by. Throws an InputError. */
export function checkScenario(input: unknown): Scenario {
  return checkScenarioWith([], input);
}

/** For `serve`, where steps and conditions may also name these real clients. */
export function checkScenarioWith(realClients: readonly string[], input: unknown): Scenario {
  if (input === null) refuse('it is empty; a scenario needs at least a version and a topology');
  const version = isMapping(input) ? input.version : undefined;
  if (typeof version === 'number' && version > FORMAT_VERSION) {
    const message = `expected ${FORMAT_VERSION}, but found ${version}, which needs a newer Redscope`;
    throw new InputError([{ path: ['version'], message }]);
  }
  const problems: Problem[] = [];
  const checked = conform(scenarioSchema, tidied(input), [], problems);
  if (checked) problems.push(...problemsWithSize(checked.topology));
  if (!checked || problems.length > 0) throw new InputError(problems);

  const {
    steps: rawSteps,
    expect: rawExpect,
    variants: rawVariants,
    lesson: rawLesson,
    ...scenario
  } = checked;
  const inventory = new Inventory(scenario);
  problems.push(
    ...inventory.admitRealClients(realClients),
    ...problemsWithNodes(scenario.topology),
    ...problemsWithHosts(scenario.topology.hosts, inventory.startingHosts),
    ...problemsWithShards(scenario.topology),
    ...problemsWithWiring(scenario.topology),
    ...problemsWithAddresses(scenario.topology, inventory),
    ...problemsWithLoads(scenario, inventory),
    ...problemsWithPrograms(scenario),
    ...problemsWithLocks(scenario),
    ...problemsWithApp(scenario),
  );
  const steps = (rawSteps ?? [])
    .flatMap((raw, index) => {
      const step = conformByVerb(STEP_SCHEMAS, raw, ['steps', index], problems);
      return step ? [{ step, index }] : [];
    })
    .sort((a, b) => a.step.at - b.step.at);
  for (const { step, index } of steps) {
    problems.push(...problemsWithAction(step, inventory, ['steps', index]));
    noteAction(step, inventory);
  }
  const expect = rawExpect && checkConditions(rawExpect, inventory, ['expect'], problems);
  const variants = rawVariants?.map((raw, index) => conformVariant(raw, ['variants', index], problems));
  if (problems.length === 0) problems.push(...problemsWithVariants(scenario, variants ?? []));
  const variantNames = variants?.map(({ name }) => name) ?? [];
  const lesson =
    rawLesson &&
    checkLesson(
      rawLesson,
      variantNames,
      inventory,
      (raw, at) => conformAction(raw, inventory, at, problems),
      problems,
    );
  if (problems.length > 0) throw new InputError(problems);
  return {
    ...scenario,
    ...(variants && { variants }),
    ...(rawSteps && { steps: steps.map(({ step }) => step) }),
    ...(expect && { expect }),
    ...(lesson && { lesson }),
  };
}

/** Irons out ways of writing that have only one meaning. */
function tidied(input: unknown): unknown {
  if (!isMapping(input)) return input;
  // In JSON, `$schema` tells an editor what to check the file against.
  const { $schema: _, ...rest } = input;
  for (const field of MAY_BE_EMPTY) if (rest[field] === null) delete rest[field];
  if (typeof rest.epoch === 'string')
    rest.epoch = rest.epoch
      .replace(/^(\S{10}) (?=\d)/, '$1T')
      .replace(/(?<=T\S+) ?([+-]\d\d):?(\d\d)$/, '$1:$2');
  return rest;
}

/** Throws an InputError. */
export function checkShow(input: unknown): Show {
  const problems: Problem[] = [];
  const show = conform(showSchema, input, [], problems);
  if (!show) throw new InputError(problems);
  return show;
}

/** The variant as a scenario of its own, without the steps that it shares. Throws an InputError. */
export function checkVariant(scenario: Scenario, variant: Variant): Scenario {
  return checkScenario(overlaid(scenario, variant));
}

/** Reads the steps that it names. A replacement takes place when the step that it replaces would have, unless it says otherwise. */
function conformVariant(raw: z.output<typeof variantSchema>, at: Path, problems: Problem[]): Variant {
  const { without, instead, ...variant } = raw;
  const stepAt = (input: unknown, ...path: Path): Step =>
    conformByVerb(STEP_SCHEMAS, input, [...at, ...path], problems) as Step;
  const replacements = instead?.map((each, index) => {
    const of = stepAt(each.of, 'instead', index, 'of') as Step | undefined;
    const timed = isMapping(each.do) ? { at: of?.at ?? 0, ...each.do } : each.do;
    return { of: of as Step, do: stepAt(timed, 'instead', index, 'do') };
  });
  return {
    ...variant,
    ...(without && { without: without.map((each, index) => stepAt(each, 'without', index)) }),
    ...(replacements && { instead: replacements }),
  };
}

function problemsWithVariants(scenario: Scenario, variants: readonly Variant[]): Problem[] {
  const names = {
    load: scenario.load?.map(loadNameOf) ?? [],
    programs: scenario.programs?.map(({ name }) => name) ?? [],
  };
  return variants.flatMap((variant, index) => {
    const at = ['variants', index];
    if (variants.findIndex(({ name }) => name === variant.name) < index)
      return { path: [...at, 'name'], message: `the name ${shown(variant.name)} is taken` };
    for (const [field, noun] of [
      ['load', 'load'],
      ['programs', 'program'],
    ] as const) {
      const stranger = Object.keys(variant[field] ?? {}).find((name) => !names[field].includes(name));
      if (stranger === undefined) continue;
      const message = `expected the name of a ${noun} (${names[field].join(', ') || 'there are none'}), but found ${shown(stranger)}`;
      return { path: [...at, field, stranger], message };
    }
    try {
      checkVariant(scenario, variant);
      return [];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      // A scenario lists its loads and programs, where a variant names them.
      const spelt = (path: Path): Path =>
        (path[0] === 'load' || path[0] === 'programs') && path.length > 1
          ? path.with(1, names[path[0]][Number(path[1])])
          : path;
      return error.problems.map(({ path, message }) => ({ path: [...at, ...spelt(path)], message }));
    }
  });
}

/** Throws an InputError. */
export function checkAction(input: unknown, inventory: Inventory): CheckedAction {
  const problems: Problem[] = [];
  const action = conformAction(input, inventory, [], problems);
  if (!action || problems.length > 0) throw new InputError(problems);
  return action;
}

function conformAction(
  input: unknown,
  inventory: Inventory,
  at: Path,
  problems: Problem[],
): CheckedAction | undefined {
  const action = conformByVerb(ACTION_SCHEMAS, input, at, problems);
  if (action) problems.push(...problemsWithAction(action, inventory, at));
  return action;
}

function conformByVerb<T>(
  schemas: Schemas<T>,
  input: unknown,
  path: Path,
  problems: Problem[],
): T | undefined {
  const verb = isMapping(input) ? verbOf(input) : undefined;
  if (verb) return conform(schemas[verb], input, path, problems);
  const stranger = isMapping(input) ? Object.keys(input).find((key) => key !== 'at') : undefined;
  const message = `expected an action (${VERBS.join(', ')}), but found ${shown(isMapping(input) ? stranger : input)}`;
  problems.push({ path: stranger ? [...path, stranger] : path, message });
  return undefined;
}

function problemsWithSize(topology: Topology): Problem[] {
  const problems: Problem[] = [];
  const nodeCount = nodeCountOf(topology);
  if (nodeCount > LIMITS.nodes) {
    problems.push({
      path: ['topology'],
      message: `expected at most ${LIMITS.nodes} nodes, but found ${nodeCount}`,
    });
  }
  for (const field of ['sentinels', 'quorum', 'sentinelConfig'] as const) {
    if (topology.mode === 'sentinel' || topology[field] === undefined) continue;
    problems.push({
      path: ['topology', field],
      message: `allowed only with mode: sentinel, not ${topology.mode}`,
    });
  }
  const { masters, replicas, sentinels } = countsOf(topology);
  problems.push(...problemsWithSentinelCount(sentinels, masters, ['topology', 'sentinels']));
  if (replicas.length !== masters || masters === 0) {
    const message = `expected a count for each master, but found ${replicas.length}`;
    problems.push({ path: ['topology', 'replicas'], message });
  }
  if (topology.mode === 'standalone' && replicas.some((count) => count > 0)) {
    problems.push({
      path: ['topology', 'replicas'],
      message: 'expected 0; for replicas, use mode: replication',
    });
  }
  return problems;
}

function problemsWithNodes(topology: Topology): Problem[] {
  const roster = new Map(rosterOf(topology).map((entry) => [entry.name, entry]));
  const inventory = new Inventory({ topology });
  // Every node reads the shared settings, so the first engine to refuse them is told of.
  const problemsWithShared = (field: 'config' | 'sentinelConfig'): Problem[] => {
    const isSentinel = field === 'sentinelConfig';
    const readers = [...roster.values()].filter(({ role }) => (role === 'sentinel') === isSentinel);
    return (
      [...new Set(readers.map((node) => engineOf(topology, node)))]
        .map((engine) => checkDirectives(topology[field] ?? {}, isSentinel, ['topology', field], engine))
        .find((found) => found.length > 0) ?? []
    );
  };
  const problems = [
    ...problemsWithShared('config'),
    ...problemsWithShared('sentinelConfig'),
    ...problemsWithSupervision({}, topology, ['topology']),
  ];
  for (const [name, { config = {}, replicaOf, ...options }] of Object.entries(topology.nodes ?? {})) {
    const at = ['topology', 'nodes', name];
    const role = roster.get(name)?.role;
    problems.push(...inventory.expect(name, ['server', 'sentinel'], at));
    problems.push(
      ...checkDirectives(config, role === 'sentinel', [...at, 'config'], engineOf(topology, options), true),
    );
    problems.push(...problemsWithSupervision(topology, options, at));
    if (replicaOf === undefined) continue;
    const chain = new Set([name]);
    let upstream = roster.get(replicaOf);
    while (upstream?.role === 'replica' && topology.mode !== 'cluster' && !chain.has(upstream.name)) {
      chain.add(upstream.name);
      upstream = roster.get(upstream.replicaOf ?? '');
    }
    if (role !== 'replica' || upstream?.role !== 'master') {
      const message =
        'allowed on a replica, naming a master or (outside a cluster) a replica that leads to one';
      problems.push({ path: [...at, 'replicaOf'], message });
    }
  }
  return problems;
}

function problemsWithLoads({ start, topology, load = [] }: Scenario, inventory: Inventory): Problem[] {
  const taken = new Set(rosterOf(topology).flatMap(({ name, host }) => [name, host]));
  if (topology.proxy) taken.add(PROXY_NAME);
  return load.flatMap((each, index) => {
    const name = loadNameOf(each, index);
    const problems =
      each.node === undefined || inventory.addresses.leadsToServer(each.node)
        ? []
        : inventory.expect(each.node, ['server'], ['load', index, 'node']);
    if (taken.has(name))
      problems.push({ path: ['load', index, 'name'], message: `the name ${name} is taken` });
    if (each.warmUp !== undefined && start === 'cold')
      problems.push({
        path: ['load', index, 'warmUp'],
        message: 'with start: cold, nothing runs before time 0',
      });
    taken.add(name);
    return problems;
  });
}
