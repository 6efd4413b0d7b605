/** Twelve keys could flatter any scheme by luck. A test holds these to the shares that 4,000 keys show. */
export const NAMED_KEYS = 'ada bo cyd don eli fay guy hui ivy jan kai lou'.split(' ');
export const MOST_KEYS = 4000;

/** The named keys, and then numbered ones. */
export function sampleKeys(count: number): string[] {
  return Array.from({ length: count }, (_, index) => NAMED_KEYS[index] ?? `user:${index + 1}`);
}
