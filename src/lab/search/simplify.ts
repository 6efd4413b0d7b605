import type { FaultKind, TimedFault } from '../../shared/faults.ts';
import type { Schedule, Simplification } from '../../shared/search.ts';
import { TAKEDOWNS } from './aims.ts';

const ROUND_DURATIONS_MS = [
  100, 500, 1000, 2000, 3000, 5000, 10_000, 15_000, 20_000, 30_000, 45_000, 60_000, 120_000,
];
const SECOND_MS = 1000;

/** Schedules that are simpler than this one: with fewer faults, then with plainer ones, then with rounder times. */
export function simplerThan(
  { seed, faults }: Schedule,
  baseline: Schedule,
  firstMs: number,
  only: readonly FaultKind[],
): Simplification[] {
  const count = faults.length;
  const withFaults = (change: string, others: TimedFault[]): Simplification => ({
    // A change that failed is not tried again. With the count in its name, it is once there are fewer faults.
    change: `${count} ${change}`,
    schedule: { seed, faults: others.toSorted((a, b) => a.atMs - b.atMs) },
  });
  const perFault = (vary: (fault: TimedFault) => [change: string, TimedFault][]): Simplification[] =>
    faults.flatMap((fault, index) =>
      vary(fault).map(([change, other]) => withFaults(`${index} ${change}`, faults.with(index, other))),
    );
  const leadMs = count > 0 ? faults[0].atMs - firstMs : 0;
  return [
    ...(count > 2 ? faults.map((fault, index) => withFaults(`only ${index}`, [fault])) : []),
    ...faults.map((_, index) => withFaults(`without ${index}`, faults.toSpliced(index, 1))),
    ...perFault((fault) => plainerThan(fault, only)),
    ...(leadMs > 0
      ? [
          withFaults(
            'earlier',
            faults.map((fault) => ({ ...fault, atMs: fault.atMs - leadMs })),
          ),
        ]
      : []),
    ...perFault(rounderThan),
    ...(seed === baseline.seed
      ? []
      : [{ change: `${count} seed`, schedule: { seed: baseline.seed, faults } }]),
  ];
}

function plainerThan(fault: TimedFault, only: readonly FaultKind[]): [string, TimedFault][] {
  const { atMs, forMs } = fault;
  if (fault.kind === 'cut') {
    const [from, to] = fault.sides;
    // The smaller side is the one that is cut off, and is plainer with fewer on it.
    const [few, many] = from.length <= to.length ? [from, to] : [to, from];
    const smaller = (few.length > 1 ? few : []).map((name): [string, TimedFault] => {
      const sides: [string[], string[]] = [few.filter((each) => each !== name), [...many, name]];
      return [`move ${name}`, { ...fault, sides: few === from ? sides : [sides[1], sides[0]] }];
    });
    return fault.isOneWay ? [['both ways', { ...fault, isOneWay: false }], ...smaller] : smaller;
  }
  const { kind, target } = fault;
  const plainer: [string, TimedFault][] = [];
  const takesDown = kind !== 'restart' && TAKEDOWNS.includes(kind);
  if (takesDown && only.includes('restart'))
    plainer.push(['restart', { kind: 'restart', target, atMs, forMs: 0 }]);
  if (takesDown && kind !== 'kill' && only.includes('kill'))
    plainer.push(['kill', { kind: 'kill', target, atMs, forMs }]);
  return plainer;
}

function rounderThan(fault: TimedFault): [string, TimedFault][] {
  const { atMs, forMs } = fault;
  const shorter = ROUND_DURATIONS_MS.filter((ms) => ms < forMs);
  const durations = [shorter[shorter.length >> 1], shorter.at(-1)];
  if (forMs > SECOND_MS && forMs % SECOND_MS !== 0) durations.push(Math.ceil(forMs / SECOND_MS) * SECOND_MS);
  const times = [SECOND_MS, 100]
    .filter((unit) => atMs % unit !== 0)
    .map((unit) => Math.round(atMs / unit) * unit);
  return [
    ...[...new Set(durations)].flatMap((ms): [string, TimedFault][] =>
      ms ? [[`for ${ms}`, { ...fault, forMs: ms }]] : [],
    ),
    ...times.map((ms): [string, TimedFault] => [`at ${ms}`, { ...fault, atMs: ms }]),
  ];
}
