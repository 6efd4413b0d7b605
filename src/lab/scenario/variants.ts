import * as z from 'zod/mini';
import type { Step } from './action-schema.ts';
import { fields, text } from './fields.ts';
import { isMapping } from './problems.ts';
import type { Scenario } from './schema.ts';

const overlay = z.optional(z.record(z.string(), z.unknown(), "the settings that differ from the scenario's"));
const own = z.optional(z.array(z.unknown(), 'a list'));

/** Its settings are checked once they have been laid over the scenario's. */
export const variantSchema = fields({
  name: text,
  topology: overlay,
  network: overlay,
  app: overlay,
  locks: overlay,
  steps: own,
  expect: own,
});

/** A rival to the scenario: the same seed and the same actions, under other settings. */
export type Variant = z.output<typeof variantSchema>;

/** The variant as a scenario of its own, unchecked, and with only its own steps. */
export function overlaid(scenario: Scenario, { name: _, ...variant }: Variant): unknown {
  return merged(
    { ...scenario, steps: undefined, expect: undefined, variants: undefined, lesson: undefined },
    variant,
  );
}

/** A variant keeps the directives that set it apart: a CONFIG SET of one of them is not for it. */
export function sharedWith({ topology }: Variant, steps: readonly Step[] = []): Step[] {
  const own = Object.keys(isMapping(topology?.config) ? topology.config : {});
  const directiveIn = (step: Step): string | undefined =>
    'run' in step ? /^\s*config\s+set\s+(\S+)/.exec(step.run.toLowerCase())?.[1] : undefined;
  return steps.filter((step) => !own.includes(directiveIn(step) ?? ''));
}

export function withSteps(scenario: Scenario, steps: readonly Step[] = []): Scenario {
  return { ...scenario, steps: [...steps, ...(scenario.steps ?? [])].sort((a, b) => a.at - b.at) };
}

function merged(base: unknown, over: unknown): unknown {
  if (!isMapping(base) || !isMapping(over)) return over;
  const changed = Object.entries(over).map(([key, value]) => [
    key,
    merged(Object.hasOwn(base, key) ? base[key] : undefined, value),
  ]);
  return { ...base, ...Object.fromEntries(changed) };
}
