import type { HotKeyAnswer } from '../../lab/probes/hot-key.ts';
import { useProbe } from '../state/hooks.ts';

export function useHotKey(): HotKeyAnswer | undefined {
  return useProbe('hotKey', {});
}

/** The replicas that reads of the hot key are going to. */
export function hotReplicasIn({ lanes }: HotKeyAnswer): string[] {
  return lanes
    .filter(({ role, hotNames }) => role === 'replica' && hotNames.length > 0)
    .map(({ name }) => name);
}
