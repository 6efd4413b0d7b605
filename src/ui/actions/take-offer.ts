import type { ConsoleProgram } from '../../lab/probes/console/screen.ts';
import type { Action } from '../../lab/scenario/action-schema.ts';
import type { LabController } from '../state/controller.ts';
import { refusalFrom, refusalOf } from './answers.ts';
import type { Answers, Offer, Refusal } from './offer.ts';
import type { RefusalText } from './refusal-text.ts';
import { CANCELLED } from '../state/cancelled.ts';

export interface Outcome {
  refusal?: Refusal;
  /** A run of redis-cli that is still going, and may yet fail. */
  programId?: number;
}

/** Applies an offer's steps in order, and stops at the first that the lab, Redis or redis-cli refuses. */
export async function takeOffer(
  controller: LabController,
  offer: Omit<Offer, 'label'>,
  answers: Answers,
  text: RefusalText,
): Promise<Outcome> {
  const refusal = refusalOf(offer, answers, text);
  if (refusal) return { refusal };
  const actions = offer.actions(answers);
  controller.store.setState({ notice: undefined, rescue: undefined });
  try {
    if (actions.some((action) => 'cli' in action)) {
      controller.store.setState({ pane: 'console' });
      return await controller.drawn(
        whilePaused(controller, () => runInTurn(controller, offer, actions, text)),
      );
    }
    await controller.drawn(Promise.all(actions.map((action) => controller.session.do(action))));
    return {};
  } catch (error) {
    // Acting in the past takes a replay, which can be cancelled.
    if ((error as Error).message === CANCELLED) return {};
    return { refusal: refusalFrom(error as Error, offer.fields ?? [], text) };
  }
}

async function runInTurn(
  { session }: LabController,
  { asks }: Pick<Offer, 'asks'>,
  actions: readonly Action[],
  text: RefusalText,
): Promise<Outcome> {
  // Calls reach the lab in order, so nothing can come between launching a spare and joining it.
  const launching: Promise<void>[] = [];
  for (const [index, action] of actions.entries()) {
    if (!('cli' in action)) {
      launching.push(session.do(action));
      continue;
    }
    const [{ programs }] = await Promise.all([session.type(action), ...launching]);
    const { id, isRunning, refusal: quote } = programs.at(-1) as ConsoleProgram;
    if (quote !== undefined) {
      const message = asks === undefined ? text.byCli : index > 0 ? text.partly : text.byNode(asks);
      return { refusal: { message, quote } };
    }
    if (!isRunning) continue;
    if (asks === undefined) return { programId: id };
    const rest = index < actions.length - 1 ? [text.restNotSent] : [];
    return { refusal: { message: [text.noAnswer(asks), ...rest].join(' ') } };
  }
  return {};
}

/** A paused lab gives redis-cli the time to check what it was asked, so a playing one is paused for that long. */
async function whilePaused<T>({ session, store }: LabController, work: () => Promise<T>): Promise<T> {
  const wasPlaying = store.getState().frame?.playback.state === 'playing';
  try {
    const [, result] = await Promise.all([session.pause(), work()]);
    return result;
  } finally {
    if (wasPlaying) await session.play();
  }
}
