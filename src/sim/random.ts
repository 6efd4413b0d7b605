/** Folds one 32-bit word into a running hash. */
export function mix(hash: number, word: number): number {
  const mixed = Math.imul(hash ^ word, 0x9e3779b1);
  return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca77) ^ (mixed >>> 13);
}

export function hashText(text: string, hash: number): number {
  for (let index = 0; index < text.length; index++) hash = mix(hash, text.charCodeAt(index));
  return mix(hash, text.length);
}

/** One stream of repeatable random numbers (Chris Doty-Humphrey's SFC32), keyed by name. */
export class Random {
  private readonly state = new Int32Array(4);

  constructor(key: string) {
    for (let lane = 0; lane < 3; lane++) this.state[lane] = hashText(key, lane + 1);
    for (let round = 0; round < 12; round++) this.uint32();
  }

  uint32(): number {
    const { state } = this;
    const third = state[2];
    const result = (state[0] + state[1] + state[3]++) | 0;
    state[0] = state[1] ^ (state[1] >>> 9);
    state[1] = third + (third << 3);
    state[2] = ((third << 21) | (third >>> 11)) + result;
    return result >>> 0;
  }

  /** Uniform in [0, 1). */
  fraction(): number {
    return this.uint32() / 2 ** 32;
  }

  /** A whole number in [0, bound). */
  below(bound: number): number {
    return Math.floor(this.fraction() * bound);
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)];
  }

  /** The whole-number gap to the next event of a Poisson process. */
  exponential(mean: number): number {
    // Browsers may differ in the last bit of a logarithm; single precision drops it.
    return Math.round(-Math.fround(Math.log(1 - this.fraction())) * mean);
  }

  hex(length: number): string {
    return Array.from({ length }, () => this.below(16).toString(16)).join('');
  }
}
