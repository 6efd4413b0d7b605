/** Further back than any clock can have been shifted. */
const NEVER_S = -0x3fff_ffff;

/**
 * One instant for each node number. Gossip deals in whole seconds and reads a hundred of these per
 * message, so the seconds have a compact column of their own.
 */
export class WallTimes {
  constructor(
    /** The wall second that `seconds` counts from. */
    readonly originS: number,
    private readonly seconds = new Int32Array(0),
    private readonly extraMs = new Uint16Array(0),
  ) {}

  /** Wall time, or 0 for never. */
  msOf(number: number): number {
    const seconds = this.seconds[number];
    return seconds === NEVER_S ? 0 : (this.originS + seconds) * 1000 + this.extraMs[number];
  }

  set(number: number, wallMs: number): void {
    const wallS = Math.floor(wallMs / 1000);
    this.seconds[number] = wallMs === 0 ? NEVER_S : wallS - this.originS;
    this.extraMs[number] = wallMs - wallS * 1000;
  }

  secondOf(number: number): number {
    return this.seconds[number];
  }

  setSecond(number: number, second: number): void {
    this.seconds[number] = second;
    this.extraMs[number] = 0;
  }

  copy(capacity = this.seconds.length): WallTimes {
    const copy = new WallTimes(this.originS, new Int32Array(capacity), new Uint16Array(capacity));
    copy.seconds.set(this.seconds);
    copy.extraMs.set(this.extraMs);
    return copy;
  }
}
