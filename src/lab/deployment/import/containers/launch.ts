import { COMPOSE_WHY } from '../compose-reasons.ts';
import type { ConfigFile, Storage } from '../container.ts';
import { baseOf, folderOf, type Line, normalPath } from '../files.ts';
import { Instance, type Setting } from '../instance.ts';
import { FIX, refusal } from '../reasons.ts';
import type { Place } from '../report.ts';
import { settingsIn, settingsOfOptions } from '../settings.ts';
import type { Call, Status } from '../shell/program.ts';
import type { Text } from '../shell/text.ts';
import { stay } from '../shell/utilities.ts';
import { isKnown, spelledOut, UNKNOWN_VALUE } from '../variables.ts';
import type { Run } from './run.ts';
import type { Supervised } from './supervisord.ts';

/** A line that an image's entry script makes from a variable. */
export interface MadeLine extends Line {
  variable?: string;
}

/** One start of a server or a sentinel. */
export interface Launch {
  instance: Instance;
  /** Of its config file, when it started. */
  text: Text;
  dataFolder: string;
  /** The container outlives it. */
  isDetached: boolean;
  /** The script has given it time to listen. */
  isAwaited?: boolean;
  supervised?: Supervised;
}

export const SERVER = /^(redis|valkey|keydb)-(server|sentinel)$/;
const HOST_POSITIONS: Record<string, number> = { replicaof: 0, 'sentinel monitor': 1 };

export function launch(call: Call, run: Run): Status {
  const { shell, place } = call;
  const program = baseOf(call.name);
  if (call.args.some((arg) => /^(-v|--version)$/.test(arg))) return 0;
  const instance = new Instance('', place, program.endsWith('sentinel') || call.args.includes('--sentinel'));
  if (program.startsWith('valkey')) instance.engine = 'valkey-9.1';
  instance.version = run.image.version;
  const args = call.args[0] === '--sentinel' ? call.args.slice(1) : call.args;
  const hasFile = args.length > 0 && !/^[-\u2010-\u2015]/.test(args[0]);
  if (instance.isSentinel && !hasFile)
    run.note(
      'refused',
      place,
      program,
      refusal('Sentinel needs config file on disk to save state. Exiting...', FIX.sentinelFile),
    );

  const reader = new ConfigReader(instance, call, run);
  const text = !hasFile ? [] : args[0] === '-' ? (call.read([]) ?? []) : reader.read(args[0], place, true);
  const flags = settingsOfOptions(args.slice(Number(hasFile)).map(spelledOut), place).flatMap((flag) =>
    flag.name === 'include'
      ? reader.settingsOf(reader.read(flag.values[0], place)).map((each) => ({ ...each, isFlag: true }))
      : run.pinpointed(flag),
  );
  instance.settings = [...reader.settingsOf(text), ...flags].map((setting) =>
    withLinksFollowed(setting, run),
  );
  // An unknown word may be any number of options.
  if (
    args.some(
      (arg, index) =>
        !isKnown(arg) &&
        !args[index - 1]?.startsWith('--') &&
        !/^--(replica|slave)of$/.test(args[index - 2] ?? ''),
    )
  )
    reader.doubt(place, program);
  const users = instance.last('aclfile');
  if (users) instance.aclUsers = reader.settingsOf(reader.read(users.values[0], users));

  const dataFolder = shell.pathOf(instance.value('dir') ?? '.');
  if (hasFile && args[0] !== '-')
    instance.configFile = configFileAt(shell.pathOf(args[0]), instance, call, run);
  instance.storage = storageAt(dataFolder, instance, call, run);
  checkFolders(dataFolder, instance, call, run);
  const isDaemon = instance.value('daemonize')?.toLowerCase() === 'yes';
  if (shell.flow.isGuess) run.note('unknown', place, program, COMPOSE_WHY.guessedStart);
  // The branches of a guess often start the same server in different ways.
  if (!shell.flow.isGuess || !run.launches.some((other) => other.instance.port === instance.port))
    run.launches.push({ instance, text, dataFolder, isDetached: isDaemon || shell.flow.isInBackground });
  return isDaemon ? 0 : stay(call);
}

/** Reads the files that one process is started with. */
class ConfigReader {
  constructor(
    private readonly instance: Instance,
    private readonly call: Call,
    private readonly run: Run,
  ) {}

  read(written: string, place: Place, isMain = false): Text {
    const { instance, run } = this;
    const path = this.call.shell.pathOf(written);
    const text = run.files.read(
      path,
      place,
      isMain ? (instance.isSentinel ? 'sentinel' : 'server') : undefined,
    );
    if (text) return text;
    instance.isIncomplete = true;
    // Another container may put it into a volume that they share.
    if (run.files.sharedNameOf(path) || !isKnown(path) || path.includes('*'))
      this.doubt(place, spelledOut(path));
    else
      run.note(
        'refused',
        place,
        path,
        refusal(`Fatal error, can't open config file '${path}'`, COMPOSE_WHY.mountIt),
      );
    return [];
  }

  settingsOf(text: Text): Setting[] {
    return text.flatMap((line: MadeLine) => {
      const [first = ''] = line.text.trim().split(/\s+/, 1);
      if (first === '' || first.startsWith('#')) return [];
      if (!isKnown(first)) return this.doubt(line, baseOf(line.file));
      const include = (path: string, place: Place): Line[] =>
        this.read(path, place).flatMap((each) =>
          /^\s*(#|$)/.test(each.text)
            ? []
            : isKnown(each.text.trim().split(' ')[0])
              ? { ...each, text: spelledOut(each.text) }
              : this.doubt(each, baseOf(path)),
        );
      const settings = settingsIn([{ ...line, text: spelledOut(line.text) }], include);
      return settings.map((setting) =>
        line.variable ? { ...setting, variable: line.variable } : this.run.pinpointed(setting),
      );
    });
  }

  doubt({ file, line }: Place, subject: string): [] {
    this.instance.isIncomplete = true;
    const isReported = this.run.files.missing.some(({ place }) => place.file === file && place.line === line);
    if (!isReported) this.run.note('unknown', { file, line }, subject, COMPOSE_WHY.unknownSettings);
    return [];
  }
}

function withLinksFollowed(setting: Setting, run: Run): Setting {
  const at = Object.hasOwn(HOST_POSITIONS, setting.name) ? HOST_POSITIONS[setting.name] : Infinity;
  const isListed = run.container.extraHosts.some(({ name }) => name === setting.values[at]);
  return at < setting.values.length && !isListed
    ? { ...setting, values: setting.values.with(at, run.linked(setting.values[at])) }
    : setting;
}

function configFileAt(path: string, instance: Instance, { shell, place }: Call, run: Run): ConfigFile {
  const { files, image } = run;
  const mount = files.mountAt(path);
  // Redis 8's image is taken to hand a sentinel its file.
  const isHandedOver =
    instance.isSentinel &&
    image.maker === 'official' &&
    image.family === 'redis' &&
    !instance.isOlderThan(8, 0);
  const isOwnerKnown = mount?.kind !== 'bind' && !isHandedOver;
  const user = isOwnerKnown ? shell.user : 'root';
  const at = files.placeOf(path) ?? place;
  const isWritable = files.canWrite(path, user);
  if (
    instance.isSentinel &&
    isWritable &&
    user !== shell.user &&
    (mount?.kind === 'bind' || !files.canWrite(path, shell.user))
  )
    run.note('assumed', at, path, COMPOSE_WHY.ownerAllows);
  // Before Redis 6, a config was saved in place.
  const isSavable = files.canReplace(path, user) || instance.isOlderThan(6, 0);
  const access = !isWritable ? 'read-only' : isSavable ? 'writable' : 'unsavable';
  return { path, access, isRegenerated: false, sharedAs: files.sharedNameOf(path), place: at };
}

function storageAt(folder: string, instance: Instance, { shell, place }: Call, { files }: Run): Storage {
  const mount = files.mountAt(folder);
  const kind = files.canWrite(folder, shell.user) ? (mount?.kind ?? 'layer') : 'read-only';
  const { file, line } = mount?.place ?? instance.last('dir') ?? place;
  return { kind, sharedAs: files.sharedNameOf(folder), place: { file, line } };
}

/** Redis makes neither its data folder nor that of its log. */
function checkFolders(dataFolder: string, instance: Instance, { shell }: Call, run: Run): void {
  const { files } = run;
  const isAbsent = (path: string): boolean =>
    !UNKNOWN_VALUE.test(path) &&
    files.kindOf(path) === 'absent' &&
    files.mountAt(path)?.kind !== 'bind' &&
    run.doubts.length === 0;
  const [dir, log] = [instance.last('dir'), instance.last('logfile')];
  if (dir && isAbsent(dataFolder)) return run.fail(dir, COMPOSE_WHY.noFolder(dataFolder));
  if (!log?.values[0] || log.values[0].startsWith('/dev/') || !files.isListed) return;
  const path = normalPath(dataFolder, log.values[0]);
  if (isAbsent(folderOf(path).slice(0, -1)) || (files.kindOf(path) && !files.canWrite(path, shell.user)))
    run.fail(log, COMPOSE_WHY.noLog(path));
}
