/** Folds one 32-bit word into a running hash. */
export function mix(hash: number, word: number): number {
  const mixed = Math.imul(hash ^ word, 0x9e3779b1);
  return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca77) ^ (mixed >>> 13);
}

export function hashText(text: string, hash: number): number {
  for (let index = 0; index < text.length; index++) hash = mix(hash, text.charCodeAt(index));
  return mix(hash, text.length);
}

const ONE_WORD = new Int32Array(1);

/** One stream of repeatable random numbers (Chris Doty-Humphrey's SFC32), keyed by name. */
export class Random {
  private first = 0;
  private second = 0;
  private third = 0;
  private counter = 0;

  constructor(key: string) {
    [this.first, this.second, this.third] = [1, 2, 3].map((lane) => hashText(key, lane));
    for (let round = 0; round < 12; round++) this.uint32();
  }

  uint32(): number {
    this.fill(ONE_WORD, 1);
    return ONE_WORD[0] >>> 0;
  }

  /** The state stays in local variables meanwhile, which makes a long run several times faster. */
  private fill(words: Int32Array, count: number): void {
    let { first, second, third, counter } = this;
    for (let index = 0; index < count; index++) {
      const word = (first + second + counter) | 0;
      first = second ^ (second >>> 9);
      second = (third + (third << 3)) | 0;
      third = (((third << 21) | (third >>> 11)) + word) | 0;
      counter = (counter + 1) | 0;
      words[index] = word;
    }
    this.first = first;
    this.second = second;
    this.third = third;
    this.counter = counter;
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

  /** As that many calls of `pick`, but faster. */
  pickMany(items: readonly number[], picks: Int32Array, count: number): void {
    const scale = items.length / 2 ** 32;
    this.fill(picks, count);
    for (let index = 0; index < count; index++) picks[index] = items[((picks[index] >>> 0) * scale) | 0];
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
