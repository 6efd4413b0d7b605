import { decodeText } from '../../../shared/decode-text.ts';
import { type Bytes, fromArray } from '../../../sim/bytes.ts';
import { pastedLines, plainLines } from '../../scenario/pasted-text.ts';
import { isZip } from './archives.ts';
import { directiveNamed } from './directive-names.ts';
import { IMPORT_LIMITS, PastLimit } from './limits.ts';
import { INPUT_WHY } from './input-reasons.ts';
import { isForKubernetes } from './kubernetes.ts';
import { WHY } from './reasons.ts';
import type { Place, Report } from './report.ts';
import { isCommandOutput } from './running/outputs.ts';
import { isKnown } from './variables.ts';

export interface GivenFile {
  /** With its folders, where they are known. */
  name: string;
  content: Uint8Array | string;
  /** True if the user named this very file, and false if it was found in a folder. */
  isNamed?: boolean;
}

export type Kind =
  | 'rdb'
  | 'table'
  | 'running'
  | 'kubernetes'
  | 'compose'
  | 'dockerfile'
  | 'sentinel'
  | 'server'
  | 'script'
  | 'variables'
  | 'unknown';

export interface Line extends Place {
  text: string;
}

export interface SourceFile {
  name: string;
  path: string;
  kind: Kind;
  /** Of an RDB file, its bytes. */
  text: Bytes;
  isUsed: boolean;
  isNamed?: boolean;
  lines?: Line[];
}

/** What a terminal's output has in it when it is saved to a file. */
const COLOUR_CODE = /\x1b\[[\d;]*m/g;

export const COMPOSE_NAME = /compose[^/\\]*\.ya?ml$/i;

const SIGNS: [Kind, RegExp][] = [
  ['table', /^ *"?[\da-f]{40}[ \t]+\S*:\d+/im],
  ['compose', /^ *(services:|image: |build:)|^include:|^\{\s*"(version|services|name)":/m],
  ['dockerfile', /^FROM\s+\S/m],
  ['script', /^#!|^[^#\n]*(redis-cli|valkey-cli|redis-trib\S*)\s/m],
  ['sentinel', /^ *sentinel\s+[a-z]/im],
];

export function normalPath(...parts: string[]): string {
  const steps: string[] = [];
  for (const part of parts.map((each) => each.replaceAll('\\', '/'))) {
    if (part.startsWith('/')) steps.splice(0, Infinity, '');
    for (const step of part.split('/')) {
      if (step === '..' && steps.at(-1) && steps.at(-1) !== '..') steps.pop();
      else if (step !== '.' && step !== '') steps.push(step);
    }
  }
  return steps.join('/');
}

export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}

export function baseOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** Such as README.md, or README-INSTALL.md. */
export function isReadme(path: string): boolean {
  return /readme[^/]*\.md$/i.test(path);
}

/** Without blank lines and comments, except of a script, where they may stand inside a text. */
export function linesOf(file: SourceFile): Line[] {
  // In a transcript every line counts: prompts name nodes, and a blank line is an empty value.
  if (file.kind === 'running')
    return plainLines(file.text).map((text, index) => ({ file: file.name, line: index + 1, text }));
  return (file.lines ??= pastedLines(file.text).flatMap((text, index) =>
    file.kind !== 'script' && /^\s*(#|$)/.test(text) ? [] : { file: file.name, line: index + 1, text },
  ));
}

/** By what it holds, as pasted text has no name. */
function kindOf(path: string, text: string): Kind {
  const lines = pastedLines(text);
  const plain = lines.join('\n');
  if (/Makefile$/i.test(path) || isReadme(path)) return 'script';
  if (isForKubernetes(path, plain)) return 'kubernetes';
  if (!/\.(sh|ya?ml)$/.test(path) && isCommandOutput(lines)) return 'running';
  const signed = SIGNS.find(([, sign]) => sign.test(plain))?.[0];
  if (path.endsWith('.sh') || /--cluster\s+create/.test(signed ? '' : text.replace(/^[ \t]*#.*/gm, '')))
    return 'script';
  if (signed) return signed;
  const firstWords = lines.flatMap((line) => /^\s*([^#\s]\S*)/.exec(line)?.[1] ?? []);
  const directives = firstWords.filter(
    (word) => directiveNamed(word) ?? /^(include|rename-command)$/i.test(word),
  );
  if (directives.length * 3 > firstWords.length || /redis[^/]*\.conf$/.test(path)) return 'server';
  return /(^|[/.])env$/.test(path) || /^[A-Z_]\w*=/.test(firstWords[0] ?? '') ? 'variables' : 'unknown';
}

/**
 * Whether a file may be the one at `path`, though it was given under another name. One that was found in a folder is
 * where Docker would find it too, unless the path leads out of that folder or is not known.
 */
function mayHaveMoved({ isNamed }: SourceFile, path: string): boolean {
  return isNamed !== false || /^([/\\~]|[a-z]:|\.\.)/i.test(path.replace(/^\.\//, '')) || !isKnown(path);
}

/** The files that were given, and which of them a path in another file means. */
export class Files {
  readonly all: SourceFile[];
  private readonly found = new Map<string, SourceFile>();
  private readLineCount = 0;

  constructor(
    given: readonly GivenFile[],
    private readonly report: Report,
  ) {
    if (given.length > IMPORT_LIMITS.files) throw new PastLimit('files', IMPORT_LIMITS.files);
    const sizes = given.map(({ content }) => Math.min(content.length, IMPORT_LIMITS.fileBytes));
    if (sizes.reduce((sum, size) => sum + size, 0) > IMPORT_LIMITS.totalBytes)
      throw new PastLimit('bytes in all files', IMPORT_LIMITS.totalBytes);
    const isProject = given.some(({ name }) => COMPOSE_NAME.test(name));
    this.all = given.flatMap((file) => this.open(file, isProject) ?? []);
  }

  ofKind(...kinds: Kind[]): SourceFile[] {
    return this.all.filter(({ kind }) => kinds.includes(kind));
  }

  /** Lines that are about to be read, perhaps once more. */
  counted(lines: Line[]): Line[] {
    this.readLineCount += lines.length;
    if (this.readLineCount > IMPORT_LIMITS.lines)
      throw new PastLimit('lines of configs and scripts', IMPORT_LIMITS.lines);
    return lines;
  }

  /** `path` is relative to `base`. A browser drops a file's folders, so the end of a path is enough. */
  find(base: string, path: string): SourceFile | undefined {
    const wanted = normalPath(base, path);
    const isTailOf = (file: SourceFile): boolean => {
      const tail = file.path.startsWith(base) ? file.path.slice(base.length) : baseOf(file.path);
      return !file.isUsed && mayHaveMoved(file, path) && `/${wanted}`.endsWith(`/${tail}`);
    };
    const known = this.found.get(wanted);
    if (known) return known;
    const exact = this.all.filter((each) => each.path === wanted);
    const [file, ...others] = exact.length > 0 ? exact : this.all.filter((each) => isTailOf(each));
    if (others.some(({ text }) => text !== file.text))
      this.report.add(
        'unknown',
        { file: file.name },
        path,
        INPUT_WHY.namesakes(others.length + 1, baseOf(wanted)),
      );
    return file && this.take(file, wanted);
  }

  /** For a file that was pasted, or renamed: the only one of its kind. */
  standIn(kind: Kind, base: string, path: string): SourceFile | undefined {
    const [file, ...others] = this.ofKind(kind);
    if (!file || file.isUsed || others.length > 0 || !mayHaveMoved(file, path)) return undefined;
    if (file.path.slice(base.length).includes('/')) return undefined;
    this.report.add('assumed', { file: file.name }, baseOf(file.path), INPUT_WHY.standsFor(path));
    return this.take(file, normalPath(base, path));
  }

  private take(file: SourceFile, wanted: string): SourceFile {
    file.isUsed = true;
    this.found.set(wanted, file);
    return file;
  }

  private open({ name, content, isNamed }: GivenFile, isProject: boolean): SourceFile | undefined {
    const path = normalPath(name);
    const head =
      typeof content === 'string' ? content : fromArray(content.subarray(0, IMPORT_LIMITS.fileBytes + 1));
    if (typeof content !== 'string' && /^(REDIS\d{4}|VALKEY\d{3})/.test(head))
      return { name, path, kind: 'rdb', text: head, isUsed: false, isNamed };
    const text = typeof content === 'string' ? content : decodeText(content.subarray(0, head.length));
    const why = text.includes('\0')
      ? isZip(name)
        ? INPUT_WHY.badZip
        : INPUT_WHY.notText
      : head.length > IMPORT_LIMITS.fileBytes && WHY.tooLarge('2 MB');
    if (why) {
      // A project's folder holds much else. If a service needs this file, it is reported as missing.
      const isStray =
        isProject && !isNamed && !isZip(name) && !COMPOSE_NAME.test(name) && baseOf(path) !== '.env';
      this.report.add(isStray ? 'notModelled' : 'refused', { file: name }, baseOf(path), why);
      return undefined;
    }
    const plain = text.replace(COLOUR_CODE, '');
    const kind = kindOf(path, plain);
    if (kind === 'server' && plain.trim() === '')
      this.report.add('warning', { file: name }, baseOf(path), INPUT_WHY.emptyConfig);
    return { name, path, kind, text: plain, isUsed: false, isNamed };
  }
}
