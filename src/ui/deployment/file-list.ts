import { decodeText } from '../../shared/decode-text.ts';
import type { GivenFile } from '../../worker/deployment.ts';

/** What adding files did to the list. */
export interface Addition {
  files: GivenFile[];
  /** Those that are gone, as newer ones took their place. */
  replaced: GivenFile[];
  /** One that could be a new version of several, and is not in the list until the user says which. */
  undecided?: { file: GivenFile; namesakes: GivenFile[] };
}

const COMPOSE_FILE = /^[^/]+\/(docker-)?compose\.ya?ml$/;

export function textOf({ content }: GivenFile): string {
  return typeof content === 'string' ? content : decodeText(content);
}

export function isBinary(file: GivenFile): boolean {
  return typeof file.content !== 'string' && decodeText(file.content.subarray(0, 4096)).includes('\0');
}

/** One that this page or `redscope import` has saved. It describes a whole deployment by itself. */
export function isScenario(file: GivenFile): boolean {
  return !file.name.includes('/') && /^topology:|^\s*\{[^]{0,2000}"topology":/m.test(textOf(file));
}

const folderOf = ({ name }: GivenFile): string => name.slice(0, name.indexOf('/') + 1);
/** A browser gives a path only from the folder that was chosen, so one file may come by a longer path or a shorter. */
const endsWith = (file: GivenFile, tail: GivenFile): boolean => `/${file.name}`.endsWith(`/${tail.name}`);

/** People correct a file and choose it, or its folder, again. That replaces what they gave before. */
export function withAdded(before: readonly GivenFile[], added: readonly GivenFile[]): Addition {
  if ((added.length === 1 && isScenario(added[0])) || (before.length === 1 && isScenario(before[0])))
    return { files: [...added], replaced: [...before] };
  const isProject = ({ name }: GivenFile): boolean => COMPOSE_FILE.test(name);
  // A second Compose project is nearly always a corrected copy of the first.
  const renewed = new Set(
    [...added, ...(added.some(isProject) ? before.filter(isProject) : [])].map(folderOf),
  );
  renewed.delete('');
  const kept = before.filter(
    (old) =>
      !renewed.has(folderOf(old)) && !added.some((file) => file.name !== old.name && endsWith(file, old)),
  );
  const newer = new Map<GivenFile, GivenFile>();
  const fresh: GivenFile[] = [];
  let undecided: Addition['undecided'];
  for (const file of added) {
    const namesakes = kept.filter((old) => endsWith(old, file) && !newer.has(old));
    if (namesakes.length === 1) newer.set(namesakes[0], { ...namesakes[0], content: file.content });
    else if (namesakes.length > 1 && !undecided) undecided = { file, namesakes };
    else fresh.push(file);
  }
  return {
    files: [...kept.map((old) => newer.get(old) ?? old), ...fresh],
    replaced: before.filter((old) => !kept.includes(old) || newer.has(old)),
    undecided,
  };
}
