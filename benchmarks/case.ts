export interface Figure {
  what: string;
  measured: string;
  target?: string;
  isMet?: boolean;
}

export type Case = () => Promise<Figure[]>;

export async function secondsOf(work: () => unknown): Promise<number> {
  const startMs = performance.now();
  await work();
  return (performance.now() - startMs) / 1000;
}

export function rounded(value: number): string {
  return Number(value.toPrecision(value < 10 ? 2 : 3)).toLocaleString('en');
}

export function atLeast(what: string, value: number, least: number, unit: string): Figure {
  return {
    what,
    measured: rounded(value) + unit,
    target: `≥ ${rounded(least)}${unit}`,
    isMet: value >= least,
  };
}

export function atMost(what: string, value: number, most: number, unit: string): Figure {
  return { what, measured: rounded(value) + unit, target: `≤ ${rounded(most)}${unit}`, isMet: value <= most };
}
