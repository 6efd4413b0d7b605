const REASONS = {
  ENOSPC: 'No space left on device',
  EROFS: 'Read-only file system',
  EBUSY: 'Device or resource busy',
};

export type FileErrorCode = keyof typeof REASONS;

/**
 * A change to a file has failed. Its message is what `strerror` gives for the code.
 * It is thrown so that it cannot be overlooked: one that no program catches stops the run.
 */
export class FileError extends Error {
  override readonly name = 'FileError';

  constructor(
    readonly code: FileErrorCode,
    readonly fileName: string,
    /** How much of the data reached the file before the disk was full. */
    readonly writtenBytes = 0,
  ) {
    super(REASONS[code]);
  }
}

/** Makes the changes, and returns the failure that cut them short, if one did. */
export function tryWriting(changeFiles: () => void): FileError | undefined {
  try {
    changeFiles();
    return undefined;
  } catch (error) {
    if (error instanceof FileError) return error;
    throw error;
  }
}
