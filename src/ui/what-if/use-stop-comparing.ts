import { WHAT_IF } from '../../shared/variants.ts';
import { useController } from '../state/hooks.ts';

/** Takes that variant off the screen. The user's what-if is deleted, and the scenario's own variants stay. */
export function useStopComparing(): (variant: string) => void {
  const controller = useController();
  return (variant) => {
    // A lesson goes on with its own rival, of which its captions speak.
    controller.store.setState(({ frame }) => ({ beside: frame?.scenario.lesson ? undefined : false }));
    if (variant === WHAT_IF) controller.attempt(controller.session.setWhatIf());
  };
}
