import { hashText, mix } from './random.ts';

/** A 64-bit running hash of everything that happened, to tell whether two runs are the same. */
export class Digest {
  private readonly lanes = Int32Array.of(0x243f6a88, 0x13198a2e);

  addDelivery(atNs: number, from: number, to: number, sizeBytes: number): void {
    const { lanes } = this;
    const ends = (from << 16) ^ to;
    lanes[0] = mix(mix(lanes[0], atNs | 0), ends);
    lanes[1] = mix(mix(lanes[1], lanes[0]), sizeBytes ^ ((atNs / 2 ** 32) << 12));
  }

  addLine(atNs: number, from: number, text: string): void {
    this.addDelivery(atNs, from, 0, hashText(text, from));
  }

  toString(): string {
    return Array.from(this.lanes, (lane) => (lane >>> 0).toString(16).padStart(8, '0')).join('');
  }
}
