import type { KeptRun } from '../state/controller.ts';
import { useController } from '../state/hooks.ts';
import { type Adapt, rerunOf } from './rerun.ts';

/** Plays the run again with other settings, such as more nodes, up to the moment on screen. */
export function useRerun(): (settings: object, adapt?: Adapt) => Promise<void> {
  const controller = useController();
  return (settings, adapt) => {
    const restoring = controller.restore(rerunOf(controller.run as KeptRun, settings, adapt));
    controller.attempt(restoring);
    return restoring.catch(() => {});
  };
}
