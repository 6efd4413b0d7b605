import type { Span } from '../../../src/lab/locks/lanes.ts';
import { isMistaken } from '../../../src/lab/locks/state.ts';
import { type LockPicture, locksProbe } from '../../../src/lab/probes/locks.ts';
import type { Comparison } from './comparison.ts';
import type { LockWitness } from './lock-witness.ts';

const INSTANTS = 40;

/** Holds what the picture draws, and what its caption tells, against the wire and the workers' logs. */
export function checkPicture(comparison: Comparison, witness: LockWitness, picture: LockPicture): void {
  const { fromMs, untilMs, counts, beat } = picture;
  const soFar = witness.accesses.filter(({ atMs }) => atMs <= untilMs);
  comparison.same(
    'the arrows to and from the counter',
    picture.accesses.map(({ job, kind, token, judgement, contents }) => [
      job,
      kind,
      token,
      judgement,
      contents.value,
    ]),
    soFar
      .filter(({ atMs }) => atMs > fromMs)
      .map(({ job, kind, token, judgement, value }) => [job, kind, token, judgement, value]),
  );
  for (const figure of ['updates', 'lostUpdates', 'tornReads', 'fenced'] as const)
    comparison.same(`the picture's ${figure}`, counts[figure], soFar.at(-1)?.counts[figure] ?? 0);
  for (let step = 0.5; step < INSTANTS; step++)
    checkInstant(comparison, witness, picture, fromMs + (step / INSTANTS) * (untilMs - fromMs));

  if (beat?.kind === 'overlap') {
    const holders = holdersAt(witness, beat.atMs);
    comparison.holds(
      'an overlap is told of other workers',
      holders.includes(beat.worker) && holders.includes(beat.other ?? ''),
    );
  }
  if (!beat?.access) return;
  const index = soFar.findLastIndex(({ atMs, job }) => atMs === beat.atMs && job === beat.access?.job);
  const { job, judgement, value, token = 0 } = soFar[index];
  const earlier = soFar.slice(0, index).filter((each) => each.judgement !== 'fenced');
  const isHarmless = beat.kind === 'survived' || beat.kind === 'wroteInOverlap';
  comparison.same(
    'the access that is told',
    [beat.worker, isHarmless ? 'ok' : beat.kind],
    [job.split(':')[0], judgement],
  );
  if (beat.kind === 'lost')
    comparison.same(
      'what the loser had read, and whose write it overwrote',
      [value - 1, beat.other],
      [
        earlier.find((each) => each.job === job)?.value,
        earlier.findLast(({ kind }) => kind === 'write')?.job.split(':')[0],
      ],
    );
  const { fence } = beat.access.contents;
  if (beat.kind === 'fenced')
    comparison.holds(
      `the store had not seen token ${fence}`,
      token < fence && earlier.some((each) => each.token === fence),
    );
}

function holdersAt({ beliefs }: LockWitness, ms: number): string[] {
  return beliefs
    .filter(({ fromMs, toMs }) => fromMs <= ms && ms < toMs)
    .map(({ worker }) => worker)
    .sort();
}

function checkInstant(comparison: Comparison, witness: LockWitness, picture: LockPicture, ms: number): void {
  const valueIn = <T>(spans: readonly Span<T>[]): T | undefined =>
    spans.find(({ fromMs, toMs }) => fromMs <= ms && ms < toMs)?.value;
  const holders = holdersAt(witness, ms);
  const isOverlap = holders.length > 1 && holders.some((name) => !witness.readers.has(name));
  const last = witness.accesses.findLast(({ atMs }) => atMs <= ms);
  const { value, updates } = valueIn(picture.values) ?? {};
  comparison.same(
    `the holders, the red stretch and the counter at ${ms}`,
    [
      picture.workers.filter(({ holds }) => valueIn(holds)).map(({ name }) => name),
      valueIn(picture.overlaps),
      value,
      updates,
    ],
    [holders, isOverlap ? holders : undefined, last?.value ?? 0, last?.counts.updates ?? 0],
  );
  // The journal's states are held against the servers' own answers, and the lanes against those states.
  const { workers = [], copies = [] } = locksProbe.fromJournal(comparison.at(ms), {})?.state ?? {};
  comparison.same(
    `who is mistaken or stopped at ${ms}`,
    picture.workers.map(({ mistakes, stoppages }) => [valueIn(mistakes) ?? false, valueIn(stoppages)]),
    workers.map((worker) => [isMistaken(worker), worker.stoppage]),
  );
  comparison.same(
    `the places in the queue at ${ms}`,
    picture.workers.map(({ places }) => valueIn(places)),
    workers.map(({ phase, place }) => (phase === 'waiting' ? place : undefined)),
  );
  for (const { name, leases } of picture.servers) {
    const copy = copies.find(({ node, owners }) => node === name && owners.length > 0);
    const known = copy && { owners: copy.owners.map((owner) => owner.split(':')[0]), endMs: copy.expiresMs };
    comparison.same(`the lease on ${name} at ${ms}`, valueIn(leases), known);
  }
}
