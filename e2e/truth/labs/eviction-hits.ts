import { hitsProbe } from '../../../src/lab/probes/eviction.ts';
import type { Comparison } from './comparison.ts';
import { sceneOf } from './eviction-shelf.ts';
import type { EvictionWitness } from './eviction-witness.ts';

/** The figures of "Policies side by side" against the reads that crossed the wire. */
export function checkHitRatios(comparison: Comparison, witness: EvictionWitness, playheadMs: number): void {
  const windowMs = 1000;
  const ratiosOf = (
    of: 'engine' | 'fifo' | 'exactLru' | 'optimum',
  ): ReturnType<typeof hitsProbe.fromJournal> =>
    hitsProbe.fromJournal(comparison.at(playheadMs), { node: witness.node, of, stepMs: 200, windowMs });
  const readsIn = (fromMs: number, toMs: number): EvictionWitness['reads'] =>
    witness.reads.filter(({ atMs, isScan }) => !isScan && atMs > fromMs && atMs <= toMs);
  const shareOf = (
    reads: EvictionWitness['reads'],
    isHit: (read: (typeof reads)[number]) => boolean,
  ): number => reads.filter(isHit).length / reads.length;
  const { overall, recent, points } = ratiosOf('engine');
  const windows: [string, number, number, number][] = [
    ['overall', overall, 0, playheadMs],
    ['of late', recent, playheadMs - windowMs, playheadMs],
    ...points
      .slice(-4)
      .map(([atMs, ratio]): (typeof windows)[number] => [`drawn at ${atMs}`, ratio, atMs - windowMs, atMs]),
  ];
  for (const [name, claimed, fromMs, toMs] of windows)
    comparison.figure(
      `the hit ratio ${name}`,
      claimed,
      shareOf(readsIn(fromMs, toMs), ({ isHit }) => isHit),
    );

  // An LRU cache of N keys hits exactly when fewer than N others have been read since. N varies with the buffers.
  const reads = readsIn(0, playheadMs);
  const repeats = shareOf(reads, ({ distance }) => distance < Infinity);
  const none = reads.length > 0 ? 0 : NaN;
  const { applied, scenario } = comparison.run;
  const [lru, fifo, optimum] = (['exactLru', 'fifo', 'optimum'] as const).map((of) => ratiosOf(of).overall);
  const isPlain =
    scenario.topology.mode === 'standalone' &&
    !applied.some((step) => 'run' in step && /SET maxmemory /.test(step.run));
  const roomKb = parseInt(String(scenario.topology.config?.maxmemory)) - 866;
  const lruWith = (count: number): number => shareOf(reads, ({ distance }) => distance < count);
  // A full sync empties a replica, which the wire of its clients does not show, so only the ceilings hold then.
  comparison.figure(
    'the hit ratio of exact LRU',
    lru,
    isPlain
      ? [lruWith((roomKb - 50 - 40 * witness.connections.size) / 4.3), lruWith(roomKb / 4)]
      : [none, repeats],
  );
  comparison.figure('the hit ratio of FIFO', fifo, [none, optimum]);
  comparison.figure('the optimal hit ratio', optimum, [lru, repeats]);
}

/** The picture's own hit ratio: over the last ten seconds or, when a scan is on show, since that began. */
export function checkReadsOnShow(comparison: Comparison, witness: EvictionWitness): void {
  const { plot, heldMs = comparison.nowMs, contents } = sceneOf(comparison, witness.node);
  if (plot.kind !== 'live' && plot.kind !== 'scan') return;
  const fromMs = plot.kind === 'live' ? Math.max(0, heldMs - 10_000) : scanStartMs(comparison);
  const reads = witness.reads.filter(({ atMs, isScan }) => !isScan && atMs > fromMs && atMs <= heldMs);
  comparison.same(`the reads of the ${plot.kind} picture`, plot.reads, {
    count: reads.length,
    hitCount: reads.filter(({ isHit }) => isHit).length,
  });
  if (plot.kind !== 'scan' || !contents) return;

  // A scan's key was missed by the scan and then stored, and nobody else has read it since.
  const isScanned = (key: string): boolean => {
    const own = witness.reads.filter((read) => read.key === key && read.atMs <= heldMs);
    const since = own.slice(own.findLastIndex(({ isHit }) => !isHit));
    return since.length > 0 && since.every(({ isScan }) => isScan) && !since[0].isHit;
  };
  const keys = contents.shelf.keys.filter((key) => key !== undefined);
  comparison.figure('the keys on the shelf', plot.shelvedCount, keys.length);
  // What a master or a file brought was not seen on the wire.
  if (keys.every((key) => witness.writtenMs.has(key)) && !contents.shelf.states.includes('exempt'))
    comparison.figure('the places that the scan holds', plot.scannedCount, keys.filter(isScanned).length);
  for (const key of plot.displaced.filter((each) => each !== undefined))
    comparison.holds(`${key} is struck out, but is on the shelf`, !keys.includes(key));
}

/** When the crawler last set off from a standstill. */
function scanStartMs({ run }: Comparison): number {
  const rates = run.applied.flatMap((step) =>
    Object.values(step).includes('crawler') && 'rate' in step && step.rate !== undefined ? step : [],
  );
  return rates.findLast(({ rate }, index) => rate && !rates[index - 1]?.rate)?.at ?? NaN;
}
