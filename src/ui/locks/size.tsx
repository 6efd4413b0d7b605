import type { ReactElement } from 'react';
import type { Step } from '../../lab/scenario/action-schema.ts';
import { SizeSlider } from '../picture/size-slider.tsx';
import { useRerun } from '../picture/use-rerun.ts';
import { useFrame, useProbe } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { ACTION_TEXT } from './action-text.ts';

const WORKER_COUNTS = [2, 3, 5, 8, 12];
/** Five masters take the room of some workers. */
const UNDER_REDLOCK = [2, 3, 5, 8];

export default function LockSize(): ReactElement | null {
  const text = useText(ACTION_TEXT);
  const rerun = useRerun();
  const readers = useFrame(({ scenario }) => scenario.locks?.readers);
  const program = useProbe('locks', {});
  if (!program) return null;
  const { settings, state } = program;
  const resize = (workers: number): Promise<void> => {
    const gone = state.workers.slice(workers).map(({ name }) => `"${name}"`);
    const isForTheRest = (step: Step): boolean => !gone.some((name) => JSON.stringify(step).includes(name));
    return rerun(
      { locks: { workers, readers: readers && Math.min(readers, workers - 1) }, expect: undefined },
      (step) => (isForTheRest(step) ? step : []),
    );
  };
  return (
    <SizeSlider
      label={text.workers}
      stops={settings.kind === 'redlock' ? UNDER_REDLOCK : WORKER_COUNTS}
      value={state.workers.length}
      onChange={resize}
    />
  );
}
