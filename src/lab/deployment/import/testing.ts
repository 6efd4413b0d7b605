import type { Topology } from '../../scenario/schema.ts';
import { importDeployment, type Imported } from './import.ts';
import type { ImportOptions, Placement } from './options.ts';
import type { Status } from './report.ts';

type Contents = Record<string, string | Uint8Array>;

export function imported(files: Contents, placement?: Placement, options?: ImportOptions): Imported {
  const bytesOf = (content: Contents[string]): Uint8Array =>
    typeof content === 'string' ? new TextEncoder().encode(content) : content;
  return importDeployment(
    Object.entries(files).map(([name, content]) => ({ name, content: bytesOf(content) })),
    { placement, ...options },
  );
}

export function notesOf(files: Contents, wanted: Status): string[] {
  const notes = imported(files).notes.filter(({ status }) => status === wanted);
  return notes.map(({ file, line, subject, why }) => `${file}:${line} ${subject} | ${why?.en}`);
}

/** Throws the refusals, if there are any. */
export function topologyOf(files: Contents): Topology {
  const { scenario } = imported(files);
  if (!scenario) throw new Error(notesOf(files, 'refused').join('\n'));
  return scenario.topology;
}
