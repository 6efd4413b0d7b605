import { Field, type Service } from './compose.ts';
import { baseOf, folderOf, type Kind, type Line, linesOf, normalPath } from './files.ts';
import type { Findings } from './instance.ts';
import { WHY } from './reasons.ts';
import type { Place } from './report.ts';

interface Mount {
  /** The folder that `source` is relative to. */
  base: string;
  source: string;
  target: string;
  place: Place;
}

const FILE_NAME = /\.(conf|rdb|aof|acl|sh|te?mpl(ate)?)$/;

/** The files inside one container, as far as they can be known: mounted, copied in, or written by its script. */
export class ContainerFiles {
  workingFolder = '/data';
  private readonly mounts: Mount[] = [];
  private readonly written = new Map<string, Line[]>();

  constructor(private readonly findings: Findings) {}

  /** Among the given files. */
  get folders(): string[] {
    return this.mounts.map(({ base, source }) => normalPath(base, source));
  }

  mount(mount: Mount): void {
    this.mounts.push({ ...mount, target: normalPath(this.workingFolder, mount.target) });
  }

  mountVolumesOf(service: Service): void {
    for (const volume of service.items('volumes')) {
      const [, from = volume.get('source').text, target = volume.get('target').text] =
        /^((?:[A-Za-z]:[\\/])?[^:]+):([^:]+)/.exec(volume.text ?? '') ?? [];
      const source = from?.replace(/^\$\{?PWD\}?/, '.');
      // Anything else is a named volume, which starts empty.
      if (source && target && /^[.~$]|[/\\]/.test(source))
        this.mount({ base: folderOf(volume.origin.file.path), source, target, place: volume.place });
    }
    for (const config of service.items('configs')) {
      const { origin, place } = config;
      const name = config.get('source').text ?? config.text ?? '';
      const target = config.get('target').text ?? `/${name}`;
      const definition = new Field(origin.root, [], origin).get('configs').get(name);
      const [source, content] = [definition.get('file').text, definition.get('content')];
      if (source) this.mount({ base: folderOf(origin.file.path), source, target, place });
      else if (content.text) this.write(target, linesAt(content.place, content.text, 1));
    }
  }

  write(path: string, lines: Line[]): void {
    this.written.set(normalPath(this.workingFolder, path), lines);
  }

  /** Quietly undefined when it is not known. */
  peek(path: string): Line[] | undefined {
    const mount = this.mountAt(path);
    const file = mount && this.findings.files.find(mount.base, mount.source);
    const lines = this.written.get(normalPath(this.workingFolder, path)) ?? (file && linesOf(file));
    return lines && this.findings.files.counted(lines);
  }

  /** Names it in the report when it is not known. */
  read(path: string, wantedAt: Place, kind?: Kind): Line[] | undefined {
    const lines = this.peek(path);
    if (lines) return lines;
    const { base = '', source = path, place = wantedAt } = this.mountAt(path) ?? {};
    const file = kind && this.findings.files.standIn(kind, base, source);
    if (!file) this.findings.report.add('missing', place, source, WHY.notGiven);
    return file && linesOf(file);
  }

  reportMissingMounts(): void {
    for (const { base, source, place } of this.mounts)
      if (FILE_NAME.test(baseOf(source)) && !source.includes('*') && !this.findings.files.find(base, source))
        this.findings.report.add('missing', place, source, WHY.notGiven);
  }

  /** With the source of that very file. */
  private mountAt(path: string): Mount | undefined {
    const wanted = normalPath(this.workingFolder, path);
    const [mount] = this.mounts
      .filter(({ target }) => `${wanted}/`.startsWith(`${target}/`))
      .reverse()
      .sort((a, b) => b.target.length - a.target.length);
    return mount && { ...mount, source: mount.source.replace(/\/$/, '') + wanted.slice(mount.target.length) };
  }
}

/** Text that stands inside another file. `linesBelow` is how far under `place` it starts. */
export function linesAt({ file, line = 1 }: Place, text: string, linesBelow: number): Line[] {
  return text
    .split('\n')
    .map((each, index) => ({ file, line: line + (linesBelow && linesBelow + index), text: each }));
}
