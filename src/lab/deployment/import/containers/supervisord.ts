// supervisord starts each `[program:…]` section of its config, and starts it again when it ends.
import { splitCommand } from '../compose/command.ts';
import { folderOf, type Line, normalPath } from '../files.ts';
import type { Place } from '../report.ts';
import { SCRIPT_WHY } from '../script-reasons.ts';
import { pathsLike } from '../shell/expansion.ts';
import { type Call, NotFollowed, type Status } from '../shell/program.ts';
import type { Shell } from '../shell/shell.ts';
import { textAt } from '../shell/text.ts';
import { stay } from '../shell/utilities.ts';
import type { Variables } from '../variables.ts';
import { userNamed } from './file-system.ts';
import type { Run } from './run.ts';

/** One process that supervisord looks after. */
export interface Supervised {
  words: string[];
  environment: Variables;
  folder: string;
  user: string;
  restarts: boolean;
  place: Place;
}

interface Section {
  title: string;
  /** That of the file which it stands in. */
  folder: string;
  values: Map<string, Line>;
}

/** It looks at its processes once a second. */
export const SUPERVISORD_WAIT_MS = 1000;
/** The configs that Debian's and Alpine's packages come with do little but include these. */
const PACKAGED = new Map([
  ['/etc/supervisor/supervisord.conf', '/etc/supervisor/conf.d/*.conf'],
  ['/etc/supervisord.conf', '/etc/supervisor.d/*.ini'],
]);
const MOST_PROCESSES = 1000;
const USUAL_PRIORITY = 999;

export function supervisord(call: Call, run: Run): Status {
  const args = call.args.flatMap((arg) =>
    arg === '--nodaemon' ? '-n' : arg.replace(/^--configuration=?/, '-c'),
  );
  const { flags } = call.with(args).options('nsc:u:l:e:j:', NotFollowed);
  const sections = sectionsOf(flags.get('c')?.[0] ?? usualConfigOf(call, run), call, run);
  const own = sections.find(({ title }) => title === 'supervisord');
  const priorityOf = ({ values }: Section): number => Number(values.get('priority')?.text ?? USUAL_PRIORITY);
  const programs = sections.filter(({ title }) => /^(program|eventlistener|fcgi-program):/.test(title));
  if (!own || programs.length === 0) throw new NotFollowed();
  for (const section of programs.toSorted((a, b) => priorityOf(a) - priorityOf(b)))
    for (const process of processesOf(section, own, call.shell)) supervise(process, call.shell, run);
  return flags.has('n') || isTrue(own.values.get('nodaemon')?.text) ? stay(call) : 0;
}

/** Starts one process as supervisord does, without waiting for it. */
export function supervise(process: Supervised, parent: Shell, run: Run): void {
  const { words, environment, folder, user, restarts, place } = process;
  const shell = Object.assign(parent.child(), { folder, user });
  for (const [name, value] of environment) shell.export(name, value);
  const launchCount = run.launches.length;
  shell.flow.until('stay', shell, () => shell.start(words, { input: undefined, output: [] }, place));
  for (const launch of run.launches.slice(launchCount)) {
    // One that goes into the background has left supervisord's care.
    if (!launch.isDetached) launch.supervised = process;
    if (!launch.isDetached && restarts) run.note('assumed', place, 'supervisord', SCRIPT_WHY.supervised);
    launch.isDetached = true;
  }
}

function isTrue(text = ''): boolean {
  return /^(true|yes|on|1)$/i.test(text);
}

function usualConfigOf({ shell }: Call, { files, image }: Run): string {
  const paths = ['supervisord.conf', 'etc/supervisord.conf', '/etc/supervisord.conf'];
  const packaged = [...PACKAGED.keys()][Number(image.isAlpine)];
  return paths.find((path) => files.kindOf(shell.pathOf(path)) === 'file') ?? packaged;
}

function sectionsOf(written: string, { shell, place }: Call, { files }: Run): Section[] {
  const path = shell.pathOf(written);
  const isPackaged = PACKAGED.has(path) && files.kindOf(path) !== 'file';
  const sections = sectionsIn(
    path,
    isPackaged ? textAt(place, `[supervisord]\n[include]\nfiles=${PACKAGED.get(path)}`) : shell.read(path),
  );
  const patterns = sections.find(({ title }) => title === 'include')?.values.get('files')?.text ?? '';
  const included = (patterns.match(/\S+/g) ?? [])
    .flatMap((pattern) => pathsLike(normalPath(folderOf(path), pattern.replace('%(here)s', '.')), shell))
    .filter((each) => !each.includes('*'))
    .flatMap((each) => sectionsIn(each, shell.read(each)));
  // A section that comes again adds to the first.
  const merged = new Map<string, Section>();
  for (const section of [...sections, ...included]) {
    const values = new Map([...(merged.get(section.title)?.values ?? []), ...section.values]);
    merged.set(section.title, { ...section, values });
  }
  return [...merged.values()];
}

function sectionsIn(path: string, text: readonly Line[] | undefined): Section[] {
  if (!text) throw new NotFollowed();
  const sections: Section[] = [];
  let last: Line | undefined;
  for (const line of text) {
    const content = line.text.replace(/(^|\s)[;#].*/, '').trimEnd();
    const [, title] = /^\[(.*)\]$/.exec(content) ?? [];
    const [, key, value] = /^(\w[\w.]*)\s*[=:]\s*(.*)/.exec(content) ?? [];
    if (title) sections.push({ title, folder: folderOf(path).slice(0, -1), values: new Map() });
    else if (key) sections.at(-1)?.values.set(key.toLowerCase(), (last = { ...line, text: value }));
    else if (last && /^\s/.test(content)) last.text += content;
    else if (content !== '') throw new NotFollowed();
  }
  return sections;
}

function processesOf({ title, folder, values }: Section, own: Section, shell: Shell): Supervised[] {
  const [command, count] = [values.get('command'), Number(values.get('numprocs')?.text ?? 1)];
  if (!command || !(count <= MOST_PROCESSES)) throw new NotFollowed();
  if (!isTrue(values.get('autostart')?.text ?? 'true')) return [];
  return Array.from({ length: count }, (_, index) => {
    const names = new Map([
      ['here', folder],
      ['program_name', title.split(':')[1]],
      ['process_num', String(index + Number(values.get('numprocs_start')?.text ?? 0))],
      ...[...shell.environment].map(([name, value]) => [`ENV_${name}`, value] as const),
    ]);
    const valueOf = (key: string, from = values): string | undefined => filledIn(from.get(key)?.text, names);
    const split = splitCommand(valueOf('command') ?? '');
    const assignments = [own.values, values].flatMap((from) => [
      ...(valueOf('environment', from) ?? '').matchAll(/(\w+)=(?:"([^"]*)"|'([^']*)'|([^,\s]*))/g),
    ]);
    if (!split || split.isCutShort) throw new NotFollowed();
    return {
      words: split.words,
      environment: new Map([
        ...shell.environment,
        ...assignments.map(([, name, ...value]) => [name, value.join('')] as const),
      ]),
      folder: shell.pathOf(valueOf('directory') ?? '.'),
      user: userNamed(valueOf('user') ?? valueOf('user', own.values) ?? shell.user),
      // By default it restarts a process that ends unexpectedly, as one that is killed does.
      restarts: !/^(false|no|off|0)$/i.test(valueOf('autorestart') ?? ''),
      place: { file: command.file, line: command.line },
    };
  });
}

/** Such as `%(ENV_PORT)s` and `%(process_num)02d`. */
function filledIn(text: string | undefined, names: Variables): string | undefined {
  return text?.replace(/%(?:\((\w+)\)(\d{0,2})[sd]|%)/g, (_, name?: string, width?: string) => {
    const value = name ? names.get(name) : '%';
    if (value === undefined) throw new NotFollowed();
    return value.padStart(Number(width ?? 0), '0');
  });
}
