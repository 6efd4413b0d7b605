import type { Place } from '../report.ts';
import type { Program } from './program.ts';
import type { Text } from './text.ts';

/** `echo`, braces and `[[` differ between them. */
export type Dialect = 'bash' | 'dash' | 'ash';

export interface Writer {
  user: string;
  place: Place;
  /** It renames a new file over the old one, as `mv` and `sed -i` do. That fails for a file that is mounted by itself. */
  renames?: boolean;
}

/** The files that a script sees. Paths are absolute, and a change that is refused gives false. */
export interface FileSystem {
  /** Undefined when it does not exist. What was not given reads as an unknown value. */
  read(path: string, wantedAt: Place): Text | undefined;
  /** Undefined when that cannot be known. */
  kindOf(path: string): 'file' | 'folder' | 'absent' | undefined;
  /** Every file that is known to be in the folder, at any depth. */
  filesUnder(folder: string): string[];
  canWrite(path: string, user: string): boolean;
  write(path: string, text: Text, writer: Writer): boolean;
  remove(path: string): void;
  makeFolder(path: string, user: string): void;
  /** `user` may be `*`, for everyone. */
  allow(path: string, user: string, isRecursive: boolean): void;
}

/** All that a script can learn or change. */
export interface System {
  readonly files: FileSystem;
  readonly hostname: string;
  readonly addresses: readonly string[];
  /** What `sh` is. */
  readonly dialect: Dialect;
  /** Empty for a name that nothing has, and undefined when that cannot be known. */
  resolve(name: string): string[] | undefined;
  /** One of the image's own, by its path or its name. They come before the usual utilities. */
  programAt(path: string): Program | undefined;
  /** Whether it is installed. Undefined when that cannot be known. */
  hasProgram(name: string): boolean | undefined;
  /** For a program that is neither those nor a script. */
  readonly otherProgram: Program;
  /** A line that could not be followed. */
  doubt(place: Place, program: string): void;
  /** Empty in a container, whose whole environment is known. */
  valueOfUnset(name: string): string;
  /** A value that differs from every other. */
  unknownOutput(): string;
  /** Counts a command, or a text that one makes, against the limits. */
  spend(text?: Text | string): void;
}
