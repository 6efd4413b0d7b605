import type { HotKeyAnswer } from '../../lab/probes/hot-key.ts';
import { useProbe } from '../state/hooks.ts';

export function useHotKey(): HotKeyAnswer | undefined {
  return useProbe('hotKey', {});
}
