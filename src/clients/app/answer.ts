import type { Bytes } from '../../sim/bytes.ts';
import { ReplyError } from '../../redis/protocol/reply.ts';
import { ABSENT } from '../database/catalogue.ts';

/** An item as the application holds it. */
export interface Entry {
  version: number;
  /** Wall time. */
  freshUntilMs: number;
  /** How long the database took over it. */
  rebuildMs: number;
  /** It was served although its time was known to be up. */
  isExpired?: boolean;
}

/** `fallback` is a page without the item; `blocked` is a refusal that was meant. */
export type Answer = Entry | ReplyError | 'fallback' | 'blocked';

export const NOT_FOUND = entryOf(ABSENT, 0);

export function entryOf(version: number, rebuildMs: number): Entry {
  return { version, freshUntilMs: Infinity, rebuildMs };
}

export function isEntry(answer: Answer): answer is Entry {
  return typeof answer === 'object' && !(answer instanceof ReplyError);
}

export function isNotFound(answer: Answer): boolean {
  return isEntry(answer) && answer.version === ABSENT;
}

export function encodeEntry({ version, freshUntilMs, rebuildMs }: Entry, sizeBytes: number): Bytes {
  return `${version}:${freshUntilMs}:${rebuildMs}:`.padEnd(version === ABSENT ? 0 : sizeBytes, 'x');
}

/** Undefined for anything that the application did not write. */
export function decodeEntry(value: unknown): Entry | undefined {
  const match = typeof value === 'string' ? /^(\d+):(\d+|Infinity):(\d+):/.exec(value) : null;
  return match
    ? { version: Number(match[1]), freshUntilMs: Number(match[2]), rebuildMs: Number(match[3]) }
    : undefined;
}
