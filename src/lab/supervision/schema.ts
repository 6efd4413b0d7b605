import * as z from 'zod/mini';
import { duration, fields, oneOf, period, whole } from '../scenario/fields.ts';
import type { Path, Problem } from '../scenario/problems.ts';

const MOST_FAILURES = 100_000;

const probe = fields({
  /** What passes: any reply, PONG, or PONG from a server whose link to its master, if it has one, is up. */
  needs: z.optional(oneOf('reply', 'pong', 'sync')),
  /** How long after each start the probes begin. */
  delay: z.optional(duration),
  period: z.optional(period),
  timeout: z.optional(period),
  failures: z.optional(whole(1, MOST_FAILURES)),
});

export const supervisorKind = oneOf('docker', 'kubernetes', 'none');

/** A topology has these for all its nodes, and a node for itself. */
export const SUPERVISOR_FIELDS = {
  supervisor: z.optional(supervisorKind),
  probe: z.optional(z.union([z.literal(false), probe], 'false, or settings such as { period: 10s }')),
  grace: z.optional(duration),
};

export type ProbeOptions = z.output<typeof probe>;
export type SupervisorOptions = z.output<z.ZodMiniObject<typeof SUPERVISOR_FIELDS>> & {
  autoRestart?: number;
};

/** A node's own settings, laid over those of its topology. Its `autoRestart` takes the place of their supervisor. */
export function supervisionOf(shared: SupervisorOptions, own: SupervisorOptions = {}): SupervisorOptions {
  const { autoRestart, supervisor = shared.supervisor, grace = shared.grace } = own;
  if (autoRestart !== undefined) return { autoRestart };
  const probe = own.probe ? { ...shared.probe, ...own.probe } : (own.probe ?? shared.probe);
  return { supervisor, probe, grace };
}

export function problemsWithSupervision(
  shared: SupervisorOptions,
  own: SupervisorOptions,
  at: Path,
): Problem[] {
  if (own.autoRestart !== undefined && own.supervisor !== undefined)
    return [{ path: [...at, 'autoRestart'], message: 'expected either autoRestart or supervisor, not both' }];
  const { supervisor = 'none' } = supervisionOf(shared, own);
  return (['probe', 'grace'] as const)
    .filter((field) => supervisor === 'none' && own[field] !== undefined && own[field] !== false)
    .map((field) => ({
      path: [...at, field],
      message: 'allowed only with supervisor: docker or kubernetes',
    }));
}
