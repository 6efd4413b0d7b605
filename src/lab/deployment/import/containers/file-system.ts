import { pastedLines, plainLines } from '../../../scenario/pasted-text.ts';
import { baseOf, type Files, folderOf, type Kind, normalPath, type SourceFile } from '../files.ts';
import type { Place } from '../report.ts';
import { globOf } from '../shell/patterns.ts';
import type { FileSystem, Writer } from '../shell/system.ts';
import { type Text, textAt } from '../shell/text.ts';
import { isKnown, unknownValue } from '../variables.ts';

/** A path on the user's machine. */
export interface Source {
  /** The folder that `source` is relative to. */
  base: string;
  source: string;
  place: Place;
}

export interface Mount extends Source {
  kind: 'bind' | 'volume' | 'tmpfs';
  target: string;
  isReadOnly: boolean;
}

/** A Dockerfile's `COPY`. */
export interface Copy extends Source {
  target: string;
}

type Obstacle = 'mountedReadOnly' | 'mountedAlone' | 'noFolder';

interface Grant {
  key: string;
  /** `*` for everyone. */
  user: string;
  isRecursive: boolean;
  /** Nothing that was granted before applies to a file that has just been made. */
  isCreation: boolean;
}

/** What scripts have changed, in one container or in the folders and volumes that several can mount. */
export class Changes {
  /** A file's text is undefined once it has been removed. */
  files = new Map<string, { text: Text | undefined; place: Place }>();
  folders = new Set<string>();
  grants: Grant[] = [];

  clone(): Changes {
    const { files, folders, grants } = this;
    return Object.assign(new Changes(), {
      files: new Map(files),
      folders: new Set(folders),
      grants: [...grants],
    });
  }
}

const USUAL_FOLDERS =
  /^(|\/(etc|tmp|home|root|mnt|opt|srv|run|dev|var(\/(lib|log|run|tmp))?|usr(\/local)?(\/s?bin|\/etc)?))$/;
const OF_THE_SYSTEM =
  /^\/(usr|s?bin|lib|etc|proc|sys|dev|var|run|opt)\/(?!.*(redis|valkey|sentinel|\.conf|\.sh|secrets))/;
const USERS: Record<string, string> = { 0: 'root', 999: 'redis', valkey: 'redis' };
const texts = new WeakMap<SourceFile, Text>();

export function userNamed(name: string): string {
  const [user] = name.split(':');
  return Object.hasOwn(USERS, user) ? USERS[user] : user;
}

/** With its comments, as a script may take the `#` off one. A script keeps its tabs, for `<<-`. */
function textOf(file: SourceFile): Text {
  const linesIn = ({ kind, text }: SourceFile): string[] =>
    kind === 'script'
      ? text.replace(/^\ufeff/, '').split(/\r\n?|\n/)
      : kind === 'unknown'
        ? plainLines(text)
        : pastedLines(text);
  if (!texts.has(file))
    texts.set(
      file,
      linesIn(file).map((text, index) => ({ file: file.name, line: index + 1, text })),
    );
  return texts.get(file) as Text;
}

function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(`${folder}/`);
}

function looksLikeFile(path: string): boolean {
  return /\.(?!d$)[a-z]\w*$/i.test(baseOf(path));
}

/** The files inside one container, as far as they can be known: built in, mounted, or written by a script. */
export class ContainerFiles implements FileSystem {
  /** Those that were read, and were not given. */
  missing: Source[] = [];
  /** Whatever the image holds about Redis is known, so that a file which is not listed is not there. */
  isListed = true;
  isReadOnly = false;
  /** The last file that a script could not write, for a reason that the given files leave no doubt about. */
  blocked: { path: string; place: Place; obstacle: Obstacle } | undefined;
  /** Lets such writes through, to learn what the script was meant to do. */
  ignoresObstacles = false;
  private mounts: Mount[] = [];
  private copies: Copy[] = [];
  private own = new Changes();

  constructor(
    private readonly given: Files,
    private shared: Changes,
  ) {
    for (const folder of ['/tmp', '/var/tmp']) this.allow(folder, '*', false);
  }

  /** Among the given files. */
  get boundFolders(): string[] {
    return this.mounts
      .filter(({ kind }) => kind === 'bind')
      .map(({ base, source }) => normalPath(base, source));
  }

  /** A container made from this image, or with `isRehearsal` a copy whose changes no other container sees. */
  clone(isRehearsal = false): ContainerFiles {
    const { mounts, copies, own, shared, missing } = this;
    return Object.assign(new ContainerFiles(this.given, shared), this, {
      mounts: [...mounts],
      copies: [...copies],
      missing: [...missing],
      own: own.clone(),
      shared: isRehearsal ? shared.clone() : shared,
    });
  }

  mount(mount: Mount): void {
    this.makeFolder(folderOf(mount.target).slice(0, -1), 'root');
    this.mounts.unshift(mount);
    this.mounts.sort((a, b) => b.target.length - a.target.length);
  }

  copy(copy: Copy, owners: readonly string[]): void {
    const isOfFile = this.isFile(copy) && !copy.source.includes('*');
    const isIntoFolder =
      isOfFile && (copy.target.endsWith('/') || this.kindOf(normalPath(copy.target)) === 'folder');
    const target = normalPath(copy.target, isIntoFolder ? baseOf(copy.source) : '');
    this.makeFolder(isOfFile ? folderOf(target).slice(0, -1) : target, userNamed(owners[0]));
    this.copies.unshift({ ...copy, target });
    for (const path of isOfFile ? [target] : this.givenUnder({ ...copy, target })) {
      this.own.files.delete(path);
      this.own.grants.push({ key: path, user: 'root', isRecursive: false, isCreation: true });
      for (const owner of owners) this.allow(path, owner, false);
    }
  }

  mountAt(path: string): Mount | undefined {
    return this.mounts.find(({ target }) => isWithin(path, target));
  }

  /** Equal for all containers that see one and the same file there. */
  sharedNameOf(path: string): string | undefined {
    const mount = this.mountAt(path);
    if (!mount || mount.kind === 'tmpfs' || mount.source === '') return undefined;
    const source = mount.kind === 'bind' ? normalPath(mount.base, mount.source) : mount.source;
    return `${mount.kind} ${source}${path.slice(mount.target.length)}`.replace(' /', ' ');
  }

  /** The line that wrote it, mounted it or copied it in. */
  placeOf(path: string): Place | undefined {
    const [changes, key] = this.locate(path);
    return this.mountAt(path)?.place ?? changes.files.get(key)?.place ?? this.sourcesOf(path)[0]?.place;
  }

  /** `kind` lets the only given file of that kind stand for one that was pasted or renamed. */
  read(path: string, wantedAt: Place, kind?: Kind): Text | undefined {
    const written = this.writtenAt(path);
    if (written) return written.text && this.counted(written.text);
    const sources = this.sourcesOf(path);
    const [first] = sources;
    const file =
      this.firstGiven(sources) ?? (first && kind && this.given.standIn(kind, first.base, first.source));
    if (file) return this.counted(textOf(file));
    if (first) this.missing.push(first);
    else if (this.kindOf(path)) return undefined;
    return textAt(first?.place ?? wantedAt, unknownValue(first?.source ?? path));
  }

  kindOf(path: string): 'file' | 'folder' | 'absent' | undefined {
    if (!isKnown(path)) return undefined;
    const written = this.writtenAt(path);
    if (written) return written.text ? 'file' : 'absent';
    const [sources, mount, [changes, key]] = [this.sourcesOf(path), this.mountAt(path), this.locate(path)];
    const isNamed = [...this.copies, ...this.mounts].some(
      (each) => each.target === path && this.isFile(each),
    );
    if (isNamed || this.firstGiven(sources)) return 'file';
    const isMade = mount?.target === path || changes.folders.has(key) || this.own.folders.has(path);
    if (isMade || USUAL_FOLDERS.test(path) || (sources.length > 0 && this.filesUnder(path).length > 0))
      return 'folder';
    // Nobody mounts an empty folder to read from, so what it holds was not given.
    if (mount)
      return mount.isReadOnly && mount.kind === 'bind' && this.givenUnder(mount).length === 0
        ? undefined
        : 'absent';
    return (this.isListed && !OF_THE_SYSTEM.test(path)) || /^\/(tmp|data)\//.test(path)
      ? 'absent'
      : undefined;
  }

  filesUnder(folder: string): string[] {
    const [changes, key] = this.locate(folder);
    const written = [...changes.files.keys()]
      .filter((each) => isWithin(each, key))
      .map((each) => folder + each.slice(key.length));
    const given = [...this.copies, ...this.mounts.filter(({ kind }) => kind === 'bind')].flatMap((each) =>
      this.givenUnder(each),
    );
    const isThere = (path: string): boolean =>
      this.writtenAt(path)?.text !== undefined || !this.writtenAt(path);
    return [...new Set([...written, ...given])].filter(
      (path) => path.startsWith(`${folder}/`) && isThere(path),
    );
  }

  /** Who owns a folder of the user's machine is not known, so anyone is taken to be allowed there. */
  canWrite(path: string, user: string): boolean {
    const mount = this.mountAt(path);
    if (mount?.isReadOnly ?? this.isReadOnly) return false;
    if (userNamed(user) === 'root' || (mount && mount.kind !== 'volume')) return true;
    const kind = this.kindOf(path);
    if (kind === 'absent') return this.canWrite(folderOf(path).slice(0, -1), user);
    for (const [{ grants }, key] of [this.locate(path), [this.own, path] as const]) {
      for (const grant of grants.toReversed()) {
        if (grant.key !== key && !(grant.isRecursive && isWithin(key, grant.key))) continue;
        if (grant.user === '*' || grant.user === userNamed(user)) return true;
        if (grant.isCreation) return false;
      }
    }
    return !this.isListed;
  }

  /** Whether another file can be renamed over it. */
  canReplace(path: string, user: string): boolean {
    return this.mountAt(path)?.target !== path && this.canWrite(folderOf(path).slice(0, -1), user);
  }

  write(path: string, text: Text, { user, place, renames }: Writer): boolean {
    const obstacle = this.obstacleAt(path, renames);
    const isAllowed = this.canWrite(path, user) && (!renames || this.canReplace(path, user));
    if (obstacle) this.blocked = { path, place, obstacle };
    if (obstacle ? !this.ignoresObstacles : !isAllowed) return false;
    if (obstacle === 'noFolder') this.makeFolder(folderOf(path).slice(0, -1), user);
    const [changes, key] = this.locate(path);
    if (this.kindOf(path) !== 'file')
      changes.grants.push({ key, user: userNamed(user), isRecursive: false, isCreation: true });
    changes.files.set(key, { text, place });
    return true;
  }

  /** As the image, Compose or Redis itself would, whoever owns the place. */
  put(path: string, text: Text, place: Place): void {
    this.makeFolder(folderOf(path).slice(0, -1), 'root');
    const [changes, key] = this.locate(path);
    changes.files.set(key, { text, place });
  }

  remove(path: string): void {
    const [changes, key] = this.locate(path);
    if (this.kindOf(path) === 'file') changes.files.set(key, { text: undefined, place: { file: '' } });
  }

  makeFolder(path: string, user: string): void {
    if (path === '' || this.kindOf(path) === 'folder') return;
    this.makeFolder(folderOf(path).slice(0, -1), user);
    const [changes, key] = this.locate(path);
    changes.folders.add(key);
    if (user !== 'root') this.allow(path, user, false);
  }

  allow(path: string, user: string, isRecursive: boolean): void {
    const inner = isRecursive
      ? this.mounts.map(({ target }) => target).filter((target) => isWithin(target, path))
      : [];
    for (const [changes, key] of [path, ...inner].map((each) => this.locate(each)))
      changes.grants.push({ key, user: userNamed(user), isRecursive, isCreation: false });
  }

  private obstacleAt(path: string, renames = false): Obstacle | undefined {
    const mount = this.mountAt(path);
    if (mount?.isReadOnly) return 'mountedReadOnly';
    if (renames && mount?.target === path) return 'mountedAlone';
    const isFolderAbsent = mount?.kind !== 'bind' && this.kindOf(folderOf(path).slice(0, -1)) === 'absent';
    return isFolderAbsent ? 'noFolder' : undefined;
  }

  private locate(path: string): [Changes, key: string] {
    const name = this.sharedNameOf(path);
    return name === undefined ? [this.own, path] : [this.shared, name];
  }

  /** A new volume starts with what the image has at its place. */
  private writtenAt(path: string): { text: Text | undefined } | undefined {
    const [changes, key] = this.locate(path);
    return (
      changes.files.get(key) ?? (this.mountAt(path)?.kind === 'volume' ? this.own.files.get(path) : undefined)
    );
  }

  /** Where on the user's machine it may have come from, likeliest first. */
  private sourcesOf(path: string): Source[] {
    const mount = this.mountAt(path);
    const holders = mount?.kind === 'bind' ? [mount] : mount?.kind === 'tmpfs' ? [] : this.copies;
    return holders.flatMap((holder) => {
      if (!isWithin(path, holder.target)) return [];
      const [source, rest] = [holder.source.replace(/\/\.?$/, ''), path.slice(holder.target.length)];
      if (!source.includes('*')) return { ...holder, source: source + rest };
      return globOf(baseOf(source)).test(rest.slice(1))
        ? { ...holder, source: folderOf(source) + rest.slice(1) }
        : [];
    });
  }

  private firstGiven(sources: readonly Source[]): SourceFile | undefined {
    for (const { base, source } of sources) {
      const file = this.given.find(base, source);
      if (file) return file;
    }
    return undefined;
  }

  private isFile(holder: Copy | Mount): boolean {
    if ('kind' in holder && holder.kind !== 'bind') return false;
    const path = normalPath(holder.base, holder.source);
    if (this.given.all.some((file) => file.path.startsWith(`${path}/`))) return false;
    return looksLikeFile(path) || this.given.all.some((file) => file.path === path);
  }

  /** By their paths in the container. */
  private givenUnder({ base, source, target }: Copy): string[] {
    const whole = normalPath(base, source);
    const folder = whole.includes('*') ? folderOf(whole) : whole.replace(/.$/, '$&/');
    const paths = this.given.all
      .map(({ path }) => path)
      .filter((path) => !whole.includes('*') || globOf(whole).test(path));
    return paths.flatMap((path) =>
      path === whole ? target : path.startsWith(folder) ? `${target}/${path.slice(folder.length)}` : [],
    );
  }

  private counted(text: Text): Text {
    this.given.counted(text.filter((line) => !/^\s*(#|$)/.test(line.text)));
    return text;
  }
}
