import type { Guess } from '../../lab/eviction/guess.ts';
import type { ScanPlot, Scene } from '../../lab/eviction/scene.ts';
import type { Contents } from '../../lab/eviction/watch.ts';
import type { MemoryState } from '../../lab/probes/eviction.ts';
import { useController, useFrame, useProbe, useTarget } from '../state/hooks.ts';
import { useKept } from '../storage/use-kept.ts';
import { SCAN_POLICIES } from './use-policy-variants.ts';

/** The user's latest guess at the next victim. It belongs to one run. */
export function useGuess(): [guess: Guess | undefined, setGuess: (key: string) => void] {
  const { store } = useController();
  const runId = useFrame(({ kept }) => kept.id);
  const [kept, setKept] = useKept<{ runId?: string; guess?: Guess }>('eviction.guess', {});
  return [
    kept.runId === runId ? kept.guess : undefined,
    (key) => setKept({ runId, guess: { key, atMs: store.getState().frame?.nowMs ?? 0 } }),
  ];
}

export function useScene(): Scene | undefined {
  const [guess] = useGuess();
  return useProbe('eviction', { node: useTarget().name, guess });
}

export function useMemory(): MemoryState | undefined {
  return useProbe('maxmemory', { node: useTarget().name });
}

export interface ScanSeen {
  plot: ScanPlot;
  contents: Contents;
}

/** Fewer reads than this, or a smaller lead in hit ratio, could be chance. */
const FEWEST_READS = 10;
const CLEAR_LEAD = 0.03;

/** The scan as each of the two policies has it, and the one that clearly has more hits. Without a node, nothing is asked. */
export function useScans(node: string | undefined): {
  scans: (ScanSeen | undefined)[];
  winner: (typeof SCAN_POLICIES)[number] | undefined;
} {
  const query = node === undefined ? undefined : { node };
  const scenes = [
    useProbe('eviction', query, SCAN_POLICIES[0]),
    useProbe('eviction', query, SCAN_POLICIES[1]),
  ];
  const scans = scenes.map((scene) =>
    query && scene?.contents && scene.plot.kind === 'scan'
      ? { plot: scene.plot, contents: scene.contents }
      : undefined,
  );
  const [first, second] = scans.map((seen) => {
    const { count = 0, hitCount = 0 } = seen?.plot.reads ?? {};
    return count >= FEWEST_READS ? hitCount / count : NaN;
  });
  return {
    scans,
    winner: Math.abs(first - second) >= CLEAR_LEAD ? SCAN_POLICIES[first > second ? 0 : 1] : undefined,
  };
}
