import { fromBase64 } from '@exodus/bytes/base64.js';

/** The bytes of an asset that the build has inlined. Fetching it instead would need more of the host's CSP. */
export function bytesOfDataUrl(url: string): Uint8Array<ArrayBuffer> {
  return fromBase64(url.slice(url.indexOf(',') + 1));
}
