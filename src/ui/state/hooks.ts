import { createContext, use, useLayoutEffect, useState } from 'react';
import { useStore } from 'zustand';
import type { MemberState } from '../../lab/history/member-state.ts';
import type { AnswerOf, ProbeName, QueryOf } from '../../lab/probes/probes.ts';
import type { Frame } from '../../worker/frame.ts';
import type { LabController } from './controller.ts';
import type { LabState } from './lab-state.ts';
import { byName, followedIn, perFrame } from './members.ts';

export const LabContext = createContext<LabController | undefined>(undefined);

export function useController(): LabController {
  return use(LabContext) as LabController;
}

export function useLab<T>(select: (state: LabState) => T): T {
  return useStore(useController().store, select);
}

/** For components that are only drawn once there is a frame. Select as little as you can. */
export function useFrame<T>(select: (frame: Frame) => T): T {
  return useLab((state) => select(state.frame as Frame));
}

/** The playhead, rounded down while time moves so that its reader is not drawn sixty times a second. */
export function useNow(stepMs: number): number {
  return useFrame(({ nowMs, playback }) =>
    playback.state === 'playing' && playback.speed >= 0.1 ? Math.floor(nowMs / stepMs) * stepMs : nowMs,
  );
}

const likeliestTarget = perFrame((members) => {
  const masters = members.filter(({ role }) => role === 'master');
  const running = masters.filter(({ status }) => status === 'up');
  return running.find(({ name }) => followedIn(members).has(name)) ?? running[0] ?? masters[0] ?? members[0];
});

/** The selected member or, with none, the master that the buttons offer to break. */
export function useTarget(): MemberState {
  return useLab(({ frame, selected = '' }) => {
    const { members } = frame as Frame;
    return byName(members).get(selected) ?? likeliestTarget(members);
  });
}

/**
 * Asks the worker for as long as the component is mounted and has a query.
 * The last answer stands until the next is in. `variant` names one of the scenario's to ask instead.
 */
export function useProbe<N extends ProbeName>(
  probe: N,
  query: QueryOf<N> | undefined,
  variant?: string,
): AnswerOf<N> | undefined {
  const controller = useController();
  const key = JSON.stringify([probe, query, variant]);
  useLayoutEffect(() => {
    const [, asked] = JSON.parse(key) as unknown[];
    return asked === null ? undefined : controller.frames.ask(key, { probe, query: asked, variant });
  }, [controller, probe, key, variant]);
  const answer = useFrame((frame) => frame.answers[key]) as AnswerOf<N> | undefined;
  const [kept, setKept] = useState(answer);
  if (answer !== undefined && answer !== kept) setKept(answer);
  return answer ?? kept;
}
