import type { PlainReply } from '../../redis/protocol/plain.ts';
import { command as sendCommand } from '../../lab/lab.ts';
import type { ConsoleStatus } from '../../lab/probes/console/screen.ts';
import type { Action } from '../../lab/scenario/action-schema.ts';
import { checkAction } from '../../lab/scenario/check.ts';
import type { JournaledRun } from '../journaled-run.ts';
import { waitForReply } from '../reply-wait.ts';
import type { WorkerState } from '../worker-state.ts';

function doAction(state: WorkerState, action: Action): Promise<void> {
  return state.edit(async (settle) => {
    await act(state, action, settle);
  });
}

export { doAction as do };

/** Does what was typed in the console, and lets time run for as long as the reply needs. */
export function type(state: WorkerState, action: Action): Promise<ConsoleStatus> {
  return state.edit(async (settle) => {
    const { player, jobs } = state;
    const present = await act(state, action, settle);
    return waitForReply(present, player.state !== 'playing', (untilNs, isDone) =>
      jobs.advance('advancing', present, untilNs, isDone),
    ).finally(() => (player.nowMs = present.endMs));
  });
}

export function command(
  state: WorkerState,
  node: string,
  args: readonly (string | number)[],
): Promise<PlainReply> {
  return state.call(async () => {
    const { loaded, player, jobs } = state;
    const present = await state.runAtPlayhead();
    const stopListening = present.run.acting.on(() => loaded.branchFrom(present));
    return sendCommand(present.run, node, args, (untilNs, isDone) =>
      jobs.advance('advancing', present, untilNs, isDone).finally(() => (player.nowMs = present.endMs)),
    ).finally(stopListening);
  });
}

async function act(state: WorkerState, action: Action, onApplied: () => void): Promise<JournaledRun> {
  const present = await state.runAtPlayhead();
  checkAction(action, present.run.inventory);
  state.loaded.branchFrom(present);
  const stopListening = present.run.acting.on(onApplied);
  await present.run.do(action).finally(stopListening);
  return present;
}
