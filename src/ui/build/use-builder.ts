import { useState } from 'react';
import type { Obstacle } from '../../shared/building.ts';
import { REFUSAL_TEXT } from '../actions/refusal-text.ts';
import { type Outcome, takeOffer } from '../actions/take-offer.ts';
import { useRefusal } from '../actions/use-refusal.ts';
import { useController, useFrame } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { isPossible, type Move, type Site } from './move.ts';
import { refusalFor } from './obstacles.ts';
import { BUILD_TEXT } from './text.ts';
import { useNewEngine } from './use-new-engine.ts';
import { CANCELLED } from '../state/cancelled.ts';

/** What came of the last move, where the stage itself does not show it. */
export interface Report extends Outcome {
  /** What can be done in place of a move that was refused. */
  fallback?: Move;
  /** A change of scenario is no step, so the caption does not tell of it. */
  news?: string;
}

export interface Builder {
  site: Site;
  report: Report | undefined;
  make: (move: Move) => void;
  dismiss: () => void;
}

/** Carries moves out, as the same actions that a scenario or the console would give. */
export function useBuilder(): Builder {
  const controller = useController();
  const text = useText(BUILD_TEXT);
  const refusalText = useText(REFUSAL_TEXT);
  const { apply } = useNewEngine();
  const members = useFrame((frame) => frame.members);
  const { id, recording } = useFrame((frame) => frame.kept);
  const [latest, setLatest] = useState<Report & { stamp: string }>();
  const stampOf = (runId: string | undefined, steps: readonly unknown[] | undefined): string =>
    `${runId} ${steps?.length}`;
  const report = latest?.stamp === stampOf(id, recording.steps) ? latest : undefined;
  const refusal = useRefusal(report);

  async function carryOut(move: Move): Promise<Report> {
    const { sentence, actions = [], asks, change } = move;
    if (!isPossible(move)) return { refusal: { message: sentence } };
    if (!change) return takeOffer(controller, { asks, actions: () => actions.map(apply) }, {}, refusalText);
    const obstacle = await controller.drawn<Obstacle | undefined>(controller.session.rebuild(change));
    if (obstacle) return refusalFor(obstacle, change, text);
    return { news: 'hosts' in change ? text.rehosted : text.clustered[change.cluster] };
  }

  const settle = (outcome: Report): void => {
    const kept = controller.store.getState().frame?.kept;
    setLatest({ ...outcome, stamp: stampOf(kept?.id, kept?.recording.steps) });
  };
  return {
    site: { members, recording, text },
    report: report && { ...report, refusal },
    make(move) {
      setLatest(undefined);
      carryOut(move).then(settle, ({ message }: Error) => {
        if (message !== CANCELLED) settle({ refusal: { message: refusalText.byLab(message) } });
      });
    },
    dismiss: () => setLatest(undefined),
  };
}
