import type { ScenarioInput } from '../lab/scenario/schema.ts';

/** A worker rests for longer than it works, so that a freeze can end between two of the other's jobs. */
const TURNS = { workers: 2, lease: '4s', work: '2s', rest: '2.8s', retry: '100ms' };

export const LOCK_PRESETS = {
  locks: { version: 1, title: 'Locks', topology: { mode: 'standalone' }, locks: { kind: 'lua', ...TURNS } },
  redlock: {
    version: 1,
    title: 'Redlock',
    topology: { mode: 'standalone', masters: 5 },
    locks: { kind: 'redlock', ...TURNS },
  },
} satisfies Record<string, ScenarioInput>;
