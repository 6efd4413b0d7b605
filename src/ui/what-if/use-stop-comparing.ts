import { WHAT_IF } from '../../shared/variants.ts';
import { useController } from '../state/hooks.ts';

/** Takes that variant off the screen. The user's what-if is deleted, and the scenario's own variants stay. */
export function useStopComparing(): (variant: string) => void {
  const controller = useController();
  return (variant) => {
    controller.store.setState({ beside: false });
    if (variant === WHAT_IF) controller.attempt(controller.session.setWhatIf());
  };
}
