import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/**
 * A file's text, decoded as the web does: UTF-8, or UTF-16 if a byte order mark says so.
 * Bytes that are neither become U+FFFD, so a comment in another encoding does no harm.
 */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes);
}
