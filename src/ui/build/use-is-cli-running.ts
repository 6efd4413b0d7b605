import { useProbe } from '../state/hooks.ts';

/** Whether a redis-cli in the console is at work, as it is for as long as slots move. */
export function useIsCliRunning(): boolean {
  return useProbe('console', { isStatusOnly: true })?.status.activity === 'running';
}
