import type { LabEvent } from '../lab/history/events.ts';
import type { CutState } from '../lab/history/cuts.ts';
import type { MemberState } from '../lab/history/member-state.ts';
import type { MessageMark } from '../lab/history/messages.ts';
import type { ProbeName } from '../lab/probes/probes.ts';
import type { Step } from '../lab/scenario/action-schema.ts';
import type { Scenario } from '../lab/scenario/schema.ts';
import { applySplice, type Splice } from './splice.ts';

/** Virtual time per real time, or `auto`. */
export type Speed = number | 'auto';

export interface Playback {
  state: 'paused' | 'playing' | 'faulted';
  setting: Speed;
  /** What it is really doing. */
  speed: number;
  /** The simulation cannot keep up with the speed that is wanted. */
  isBehind: boolean;
  /** Warming up, replaying or running ahead, and how far that has got. */
  job: { kind: 'loading' | 'replaying' | 'advancing'; share: number } | undefined;
  /** What stopped time: a limit that the run has reached, or else what the engine threw. */
  fault: { text: string; isLimit: boolean } | undefined;
}

/** What a run was started from. */
export interface Origin {
  /** Drawn anew each time a scenario is loaded or started again. A restored run has its old one. */
  id: string;
  /** Without what has been done by hand. */
  scenario: Scenario;
  /** The YAML or JSON that it was read from, if it came as text. Settings that have changed since are written in when it is shown. */
  text?: string;
}

/** A run as it was loaded, and with all that has been done since. It is enough to bring the run back. */
export interface Kept extends Origin {
  recording: Scenario;
}

/** All that the page knows of the lab at one instant. */
export interface Frame {
  /** Changes when another run takes over: a new scenario, or a new future. */
  runId: number;
  /** Without its steps, and without the user's what-if among its variants. `kept` has both. */
  scenario: Scenario;
  kept: Kept;
  /** The playhead. */
  nowMs: number;
  /** How far the run has been simulated. */
  endMs: number;
  playback: Playback;
  members: MemberState[];
  /** Members' names by `ip:port` and by id. */
  names: Record<string, string>;
  cuts: CutState[];
  /** Under way at the playhead or, while playing, at any time since the last frame. */
  messages: MessageMark[];
  /** The run's news, past the playhead too. Of a long run, the thousand pieces round the playhead. */
  events: LabEvent[];
  lostWrites: number;
  /** By the key that each was asked under. Absent while a replay is needed for it. */
  answers: Record<string, unknown>;
  isReplayDue: boolean;
  /** How many of the page's edits to this worker's run the frame takes account of. */
  settledEdits: number;
  /** The variant that the page draws beside this run. */
  beside?: Beside;
}

export interface Beside {
  /** Changes with the variant's settings. */
  key: string;
  /** As of the last time that the variant had reached the playhead. */
  frame: Frame | undefined;
  isAtPlayhead: boolean;
  /** The limit that keeps it from getting there. */
  limit: string | undefined;
}

/** What has changed since the last frame. A member or an answer that has not is null. */
export type FramePatch = Partial<Omit<Frame, 'members' | 'kept' | 'beside'>> & {
  beside?: Omit<Beside, 'frame' | 'isAtPlayhead'> & { patch: FramePatch | undefined };
  members: (MemberState | null)[];
  origin?: Origin;
  /** The change to the recording's steps. */
  steps?: Splice<Step>;
};

/** With a `variant`, the question is put to the scenario's variant of that name. */
export type Questions = Record<string, { probe: ProbeName; query: unknown; variant?: string }>;

/** The variant that is drawn beside the run, and what its own copy of the view asks. */
export interface BesideQuestions {
  variant: string;
  questions: Questions;
}

export function applyPatch(frame: Frame | undefined, { origin, steps, beside, ...patch }: FramePatch): Frame {
  const old = frame ?? (patch as Frame);
  const isSame =
    patch.members.length === old.members.length && patch.members.every((member) => member === null);
  const answers = Object.entries(patch.answers ?? {}).map(([key, answer]) => [
    key,
    answer ?? old.answers[key],
  ]);
  const patchedKept = (): Kept => {
    const { id, scenario, text } = origin ?? old.kept;
    const before = frame?.kept.recording.steps ?? [];
    const recording = {
      ...(patch.scenario ?? old.scenario),
      ...(scenario.variants && { variants: scenario.variants }),
      steps: steps ? applySplice(before, steps) : before,
    };
    return { id, scenario, text, recording };
  };
  return {
    ...old,
    ...patch,
    kept: origin || steps || patch.scenario ? patchedKept() : old.kept,
    members: isSame ? old.members : patch.members.map((member, index) => member ?? old.members[index]),
    answers: Object.fromEntries(answers) as Frame['answers'],
    beside: beside && patchedBeside(frame?.beside, beside),
  };
}

function patchedBeside(
  old: Beside | undefined,
  { key, limit, patch }: NonNullable<FramePatch['beside']>,
): Beside {
  const before = old?.key === key ? old.frame : undefined;
  return { key, limit, isAtPlayhead: patch !== undefined, frame: patch ? applyPatch(before, patch) : before };
}
