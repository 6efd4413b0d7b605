import type { SupervisorName } from '../../shared/supervisors.ts';
import type { ProbeOptions, SupervisorOptions } from './schema.ts';

/** How one supervisor behaves. Durations are in milliseconds. */
export interface Policy {
  name: SupervisorName;
  /** The wait before a restart, when the program has ended that many times in a row. */
  waitMs(endsInARow: number): number;
  /** Once a program has run for this long, its earlier ends no longer count towards the wait. */
  stableMs: number;
  /** From SIGTERM to SIGKILL. Without it, SIGKILL never follows. */
  graceMs?: number;
  probe?: Required<ProbeOptions>;
}

const DOCKER = {
  name: 'docker',
  waitMs: (ends) => Math.min(60_000, 100 * 2 ** (ends - 1)),
  stableMs: 10_000,
  graceMs: 10_000,
  probe: { needs: 'pong', delay: 0, period: 30_000, timeout: 30_000, failures: 3 },
} satisfies Policy;

const KUBERNETES = {
  name: 'kubernetes',
  waitMs: (ends) => (ends === 1 ? 0 : Math.min(300_000, 10_000 * 2 ** (ends - 2))),
  stableMs: 600_000,
  graceMs: 30_000,
  probe: { needs: 'pong', delay: 0, period: 10_000, timeout: 1000, failures: 3 },
} satisfies Policy;

export function fixedPolicy(waitMs: number): Policy {
  return { name: 'fixed', waitMs: () => waitMs, stableMs: DOCKER.stableMs };
}

export function policyOf({
  autoRestart,
  supervisor = 'none',
  probe,
  grace,
}: SupervisorOptions): Policy | undefined {
  if (autoRestart !== undefined) return fixedPolicy(autoRestart);
  if (supervisor === 'none') return undefined;
  const usual = supervisor === 'docker' ? DOCKER : KUBERNETES;
  return {
    ...usual,
    graceMs: grace ?? usual.graceMs,
    probe: probe ? { ...usual.probe, ...probe } : undefined,
  };
}

/** How many times in a row a program has ended, once it has ended again after running for that long. */
export function endsAfter(endsInARow: number, ranMs: number, { stableMs }: Policy): number {
  return ranMs >= stableMs ? 1 : endsInARow + 1;
}
