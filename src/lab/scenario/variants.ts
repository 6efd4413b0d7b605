import * as z from 'zod/mini';
import { isMapping } from '../../shared/mapping.ts';
import { overlay } from '../../shared/overlay.ts';
import { WHAT_IF } from '../../shared/variants.ts';
import { fromText, toText } from '../../sim/bytes.ts';
import { joinWords, splitWords } from '../../redis/protocol/quoting.ts';
import type { Step } from './action-schema.ts';
import { fields, text, whole } from './fields.ts';
import { loadNameOf } from './roster.ts';
import type { Scenario } from './schema.ts';

const changes = z.optional(z.record(z.string(), z.unknown(), "the settings that differ from the scenario's"));
const own = z.optional(z.array(z.unknown(), 'a list'));

/** Its settings are checked once they have been laid over the scenario's. */
export const variantSchema = fields({
  name: text,
  seed: z.optional(whole(0, Number.MAX_SAFE_INTEGER)),
  topology: changes,
  network: changes,
  load: z.optional(z.record(z.string(), z.unknown(), 'changes by load, such as { shop: { rate: 50 } }')),
  programs: z.optional(
    z.record(
      z.string(),
      z.unknown(),
      'changes by program, such as { api: { options: { commandTimeout: 1000 } } }',
    ),
  ),
  app: changes,
  locks: changes,
  without: z.optional(z.array(z.unknown(), 'a list of steps, such as [{ at: 5s, kill: m1 }]')),
  instead: z.optional(
    z.array(
      fields({ of: z.unknown(), do: z.unknown() }),
      'a list such as [{ of: { at: 5s, kill: m1 }, do: { pause: m1 } }]',
    ),
  ),
  steps: own,
  expect: own,
});

/** Another run of the scenario. It has the same seed, settings and actions, but for those that it names. */
export type Variant = Omit<z.output<typeof variantSchema>, 'without' | 'instead'> & {
  without?: Step[];
  instead?: { of: Step; do: Step }[];
};

/** The variant as a scenario of its own, unchecked, and with only its own steps. */
export function overlaid(scenario: Scenario, variant: Variant): unknown {
  const {
    name: _name,
    without: _without,
    instead: _instead,
    load: byLoad = {},
    programs: byProgram = {},
    ...settings
  } = variant;
  const load = scenario.load?.map((each, index) => {
    const name = loadNameOf(each, index);
    return Object.hasOwn(byLoad, name) ? overlay(each, byLoad[name]) : each;
  });
  const programs = scenario.programs?.map((each) =>
    Object.hasOwn(byProgram, each.name) ? overlay(each, byProgram[each.name]) : each,
  );
  return overlay(
    {
      ...scenario,
      load,
      programs,
      steps: undefined,
      expect: undefined,
      variants: undefined,
      lesson: undefined,
    },
    settings,
  );
}

/** For checked steps, whose fields are always in the same order. */
export function isSameStep(one: Step, other: Step): boolean {
  return one === other || (one.at === other.at && JSON.stringify(one) === JSON.stringify(other));
}

/** The scenario's steps as a variant gets them. One that it has moved may be out of order. */
export function sharedWith(variant: Variant, steps: readonly Step[] = []): Step[] {
  const { topology, without = [], instead = [] } = variant;
  const own = Object.keys(isMapping(topology?.config) ? topology.config : {});
  return steps.flatMap((step) => {
    if (without.some((each) => isSameStep(each, step))) return [];
    return instead.find(({ of }) => isSameStep(of, step))?.do ?? sparing(own, step);
  });
}

/** A variant keeps the directives that set it apart, so a shared CONFIG SET loses those. */
function sparing(directives: readonly string[], step: Step): Step | Step[] {
  if (directives.length === 0 || !('run' in step)) return step;
  const [command, subcommand, ...words] = splitWords(fromText(step.run)) ?? [];
  if (`${command} ${subcommand}`.toLowerCase() !== 'config set') return step;
  const shared = words.filter((_, index) => !directives.includes(words[index - (index % 2)].toLowerCase()));
  if (shared.length === words.length) return step;
  return shared.length > 0 ? { ...step, run: toText(joinWords([command, subcommand, ...shared])) } : [];
}

/**
 * The steps that a variant would leave out or replace, and that are not among these. They are no reason to
 * refuse a scenario, as what was done by hand is gone once the run starts again.
 */
export function absentSteps({ without = [], instead = [] }: Variant, steps: readonly Step[] = []): Step[] {
  return [...without, ...instead.map(({ of }) => of)].filter(
    (named) => !steps.some((step) => isSameStep(named, step)),
  );
}

export function withSteps(scenario: Scenario, steps: readonly Step[] = []): Scenario {
  return { ...scenario, steps: [...steps, ...(scenario.steps ?? [])].sort((a, b) => a.at - b.at) };
}

/** The scenario with only the variants that its author wrote. */
export function withoutWhatIf(scenario: Scenario): Scenario {
  const variants = scenario.variants?.filter(({ name }) => name !== WHAT_IF);
  return { ...scenario, variants: variants?.length ? variants : undefined };
}
