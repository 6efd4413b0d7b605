import { loadExtras } from '#extras';
import * as z from 'zod/mini';

const anything = z.optional(z.unknown());
/** A directive that takes words may name a command, or turn on what sends more of them. */
const numericDirectives = z.optional(
  z.custom((directives) => Object.values(directives ?? {}).every(Number.isFinite)),
);

function isPlainAction(input: unknown): boolean {
  return !['run', 'cli', 'add'].some((verb) => verb in Object(input));
}

/** Servers, sentinels and loads under faults. Whatever is not listed here brings the extras. */
const plainScenario = z.strictObject({
  version: anything,
  title: anything,
  seed: anything,
  topology: z.strictObject({
    mode: z.enum(['standalone', 'replication', 'sentinel']),
    masters: anything,
    replicas: anything,
    sentinels: anything,
    quorum: anything,
    spares: anything,
    cpu: anything,
    config: numericDirectives,
    sentinelConfig: numericDirectives,
  }),
  network: anything,
  load: anything,
  steps: z.optional(z.custom((steps) => Array.isArray(steps) && steps.every(isPlainAction))),
  until: anything,
  show: anything,
});

/** Fetches the code that checking and running it would need. It need not be valid. */
export async function prepareForScenario(input: unknown): Promise<void> {
  if (!plainScenario.safeParse(input).success) await loadExtras();
}

export async function prepareForAction(input: unknown): Promise<void> {
  if (!isPlainAction(input)) await loadExtras();
}
