import { type FileError, tryWriting } from '../../sim/file-error.ts';
import type { Files } from '../../sim/host.ts';

/** A file is written under a temporary name and then renamed. Redis words a failure by its step. */
export type FileStep = 'open' | 'write' | 'rename';

export interface FileFailure {
  readonly step: FileStep;
  readonly error: FileError;
}

/** Puts the whole file in place, or leaves the old one and says what failed. The thread waits. */
export function replaceFile(files: Files, name: string, data: string): FileFailure | undefined {
  const error = tryWriting(() => files.replace(name, data));
  // A full disk still lets an empty file be made.
  return error && { step: error.code === 'ENOSPC' ? 'write' : 'open', error };
}

/** Redis never checks whether a file that it no longer needs has gone. */
export function removeIfPossible(files: Files, name: string): void {
  tryWriting(() => files.remove(name));
}
