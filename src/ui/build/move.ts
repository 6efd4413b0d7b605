import type { MemberState } from '../../lab/history/member-state.ts';
import type { Action } from '../../lab/scenario/action-schema.ts';
import type { Scenario } from '../../lab/scenario/schema.ts';
import type { Rebuilding } from '../../shared/building.ts';
import type { BuildText } from './text.ts';

/** The lab at the playhead, as far as building needs it. */
export interface Site {
  members: readonly MemberState[];
  /** With every step, done or still to come. */
  recording: Scenario;
  text: BuildText;
}

/** What a gesture, a key or a button would do. With neither `actions` nor `change`, it is refused. */
export interface Move {
  /** What it would do or, if it is refused, why. */
  sentence: string;
  isHarmful?: boolean;
  actions?: Action[];
  /** The node that is sent a command, and should answer at once. */
  asks?: string;
  change?: Rebuilding;
}

export function isPossible({ actions, change }: Move): boolean {
  return actions !== undefined || change !== undefined;
}

export function isCluster({ recording }: Site): boolean {
  return recording.topology.mode === 'cluster';
}

/** The first `count` names such as r1, r2… that no member or host has, has had, or is planned to get. */
export function freshNames({ members, recording }: Site, prefix: string, count = 1): string[] {
  const inSteps = (recording.steps ?? []).flatMap((step) =>
    'run' in step || 'cli' in step ? [] : (Object.values(step) as unknown[]),
  );
  const taken = new Set([...members.flatMap(({ name, host }) => [name, host]), ...inSteps]);
  const names: string[] = [];
  for (let number = 1; names.length < count; number++)
    if (!taken.has(`${prefix}${number}`)) names.push(`${prefix}${number}`);
  return names;
}
