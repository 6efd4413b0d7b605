import { sha1 } from '@noble/hashes/legacy';
import { bytesToHex } from '@noble/hashes/utils';

/** A short name for a JSON value, by which to tell whether it has changed. */
export function fingerprint(value: unknown): string {
  return bytesToHex(sha1(JSON.stringify(value))).slice(0, 16);
}
