import * as z from 'zod/mini';
import { isMapping } from '../../shared/mapping.ts';
import { overlay } from '../../shared/overlay.ts';
import { fromText, toText } from '../../sim/bytes.ts';
import { joinWords, splitWords } from '../../redis/protocol/quoting.ts';
import type { Step } from './action-schema.ts';
import { fields, text } from './fields.ts';
import type { Scenario } from './schema.ts';

const changes = z.optional(z.record(z.string(), z.unknown(), "the settings that differ from the scenario's"));
const own = z.optional(z.array(z.unknown(), 'a list'));

/** Its settings are checked once they have been laid over the scenario's. */
export const variantSchema = fields({
  name: text,
  topology: changes,
  network: changes,
  app: changes,
  locks: changes,
  steps: own,
  expect: own,
});

/** Another run of the scenario: the same seed and the same actions, under other settings. */
export type Variant = z.output<typeof variantSchema>;

/** The variant as a scenario of its own, unchecked, and with only its own steps. */
export function overlaid(scenario: Scenario, { name: _, ...variant }: Variant): unknown {
  return overlay(
    { ...scenario, steps: undefined, expect: undefined, variants: undefined, lesson: undefined },
    variant,
  );
}

/** The scenario's steps as a variant gets them. It keeps the directives that set it apart, so a CONFIG SET loses those. */
export function sharedWith({ topology }: Variant, steps: readonly Step[] = []): Step[] {
  const own = Object.keys(isMapping(topology?.config) ? topology.config : {});
  return steps.flatMap((step) => {
    if (own.length === 0 || !('run' in step)) return step;
    const [command, subcommand, ...words] = splitWords(fromText(step.run)) ?? [];
    if (`${command} ${subcommand}`.toLowerCase() !== 'config set') return step;
    const shared = words.filter((_, index) => !own.includes(words[index - (index % 2)].toLowerCase()));
    if (shared.length === words.length) return step;
    return shared.length > 0 ? { ...step, run: toText(joinWords([command, subcommand, ...shared])) } : [];
  });
}

export function withSteps(scenario: Scenario, steps: readonly Step[] = []): Scenario {
  return { ...scenario, steps: [...steps, ...(scenario.steps ?? [])].sort((a, b) => a.at - b.at) };
}
