import { plainLines } from '../../../scenario/pasted-text.ts';
import type { Words } from '../../words.ts';
import { COMPOSE_WHY } from '../compose-reasons.ts';
import type { Field } from '../compose/field.ts';
import type { Assignment } from '../compose/interpolation.ts';
import type { Container, Exit, Placed } from '../container.ts';
import { baseOf, type Files } from '../files.ts';
import type { Setting } from '../instance.ts';
import type { Note, Place, Status as NoteStatus } from '../report.ts';
import { SCRIPT_WHY } from '../script-reasons.ts';
import { literally } from '../shell/patterns.ts';
import { type Call, NotFollowed, type Program, UnknownOutput } from '../shell/program.ts';
import { Shell } from '../shell/shell.ts';
import type { Dialect, System } from '../shell/system.ts';
import { type Text, textAt } from '../shell/text.ts';
import { stay } from '../shell/utilities.ts';
import type { Budget } from './budget.ts';
import { INSTALLER } from './dockerfile.ts';
import { composedName } from './endpoints.ts';
import { type ContainerFiles, userNamed } from './file-system.ts';
import type { Fleet, Service } from './fleet.ts';
import type { Image } from './images.ts';
import { launch, type Launch, SERVER } from './launch.ts';
import { CLI, isCreation, redisCli, Sent } from './redis-cli.ts';
import { supervisord } from './supervisord.ts';

/** What every start of one container has in common. */
export interface Setup {
  service: Service;
  container: Container;
  image: Image;
  program: Placed<string[]>;
  environment: Map<string, Assignment>;
  /** Its `env_file`s that were not given. */
  missingVariableFiles: Field[];
  fleet: Fleet;
  given: Files;
  budget: Budget;
}

/** What a script may call although the official image does not have it. */
const NOT_IN_DEBIAN = /^(envsubst|ping|nc|nslookup|dig|host)$/;
const NOT_IN_ALPINE = /^(envsubst|bash|dig|host)$/;
/** What both kinds of the official image have, and what only Alpine's does. */
const IN_EVERY_IMAGE = /^(sh|cat|cp|sed|awk|grep|cut|tr|head|tail|getent|hostname|sleep)$/;
const IN_ALPINE = /^(ping|nc|nslookup|ip|ifconfig)$/;
/** They ask something of another machine, or wait for it, and change nothing here. */
const ASKS = /^(curl|wget)$/;
const WAITS = /^wait-?for(-it|-port)?(\.sh)?$/;
const MOST_LINES_BELOW = 80;
const linesByFile = new WeakMap<object, string[]>();

/** One start of one container, followed from its entry point. Nothing is run. */
export class Run implements System {
  readonly launches: Launch[] = [];
  readonly notes: Note[] = [];
  /** Lines that could not be followed. */
  readonly doubts: { place: Place; subject: string }[] = [];
  readonly readVariables = new Set<string>();
  /** The first thing that would stop it. The rest is still followed, to learn what it was meant to be. */
  exit: Omit<Exit, 'at'> | undefined;
  /** Its main process never ends. */
  stays = false;
  readonly shell: Shell;
  readonly image: Image;
  readonly container: Container;
  readonly fleet: Fleet;
  readonly given: Files;
  private hasInstalled = false;

  constructor(
    readonly setup: Setup,
    readonly files: ContainerFiles,
    readonly sent = new Sent(),
  ) {
    const { image, container, environment, service } = setup;
    this.image = image;
    this.container = container;
    this.fleet = setup.fleet;
    this.given = setup.given;
    const stated = [...environment.values()].map(({ name, value }) => [name, value] as const);
    const variables = new Map([['HOSTNAME', this.hostname], ...image.variables, ...stated]);
    const [folder, user] = [service.field.get('working_dir').text, service.field.get('user').text];
    this.shell = new Shell(this, variables, folder ?? image.folder, userNamed(user ?? image.user));
    if (folder) files.makeFolder(folder, 'root');
    // Some scripts take their own address from its last line.
    const hosts = `127.0.0.1\tlocalhost\n${this.addresses[0]}\t${this.hostname}\n`;
    if (this.addresses.length === 1 && container.extraHosts.length === 0 && !service.field.has('links'))
      files.put('/etc/hosts', textAt(image.name.place, hosts), image.name.place);
  }

  /** Docker makes one up, which others can look up, so the container's own name stands for it. */
  get hostname(): string {
    const { hostname, names, isBridged } = this.container;
    return hostname ?? (isBridged ? (names[1] ?? names[0]) : this.unknownOutput());
  }

  get addresses(): string[] {
    return this.container.networks.map(({ address }) => address);
  }

  get dialect(): Dialect {
    return this.image.isAlpine ? 'ash' : 'dash';
  }

  /** It is known to have done its work and stopped. */
  get hasEnded(): boolean {
    return !this.stays && this.doubts.length === 0 && this.image.maker !== 'other';
  }

  /** Compose starts it by itself, and nobody can type into it. */
  get isUnattended(): boolean {
    const { field } = this.setup.service;
    return !field.get('stdin_open').isTrue && !field.has('profiles');
  }

  get readsVariables(): boolean {
    return this.shell.flow.scriptFiles.size > 0 || this.readVariables.size > 0;
  }

  /** Something that was not followed may supply the file, or mend the line, that Redis seems to stop at. */
  get isInDoubt(): boolean {
    const { missingVariableFiles, service } = this.setup;
    return (
      this.doubts.length > 0 ||
      this.notes.some(({ why }) => why === COMPOSE_WHY.guessedStart) ||
      service.field.has('volumes_from') ||
      (missingVariableFiles.length > 0 && this.readsVariables)
    );
  }

  follow(): this {
    const { value, place } = this.setup.program;
    this.stays = this.shell.toEnd(() =>
      this.shell.start(value, { input: undefined, output: [] }, place),
    ).stays;
    return this;
  }

  resolve(name: string): string[] | undefined {
    const host = this.linked(name);
    if (host === this.hostname) return this.addresses;
    const found = this.fleet.resolve(host, this.container);
    const composed = found?.length === 0 ? composedName(host, this.fleet) : undefined;
    if (composed?.separator !== '-') return found;
    this.note(
      'assumed',
      this.shell.flow.lastPlace,
      composed.project,
      SCRIPT_WHY.projectNamed(composed.project),
    );
    return this.fleet.resolve(composed.container.names[1], this.container);
  }

  linked(host: string): string {
    return this.fleet.linked(host, this.setup.service);
  }

  hasProgram(name: string): boolean | undefined {
    const { isAlpine, maker, family } = this.image;
    if (maker !== 'official') return undefined;
    const isOfRedis = new RegExp(`^${family}-(cli|server|sentinel)$`).test(name);
    return isOfRedis || IN_EVERY_IMAGE.test(name) || (isAlpine && IN_ALPINE.test(name)) || undefined;
  }

  programAt(path: string): Program | undefined {
    const { image } = this;
    const [name, script] = [baseOf(path), image.scriptAt?.(path)];
    if (script) return (call) => script(call, this);
    if (SERVER.test(name)) return (call) => launch(call, this);
    if (CLI.test(name)) return (call) => redisCli(call, this);
    if (name === 'supervisord') return (call) => supervisord(call, this);
    if (name === 'sleep') for (const each of this.launches) each.isAwaited = true;
    if (name === 'wait' || name === 'fg')
      return (call) => (this.launches.length > 0 ? this.waitForServers(call) : 0);
    const isLacking = (image.isAlpine ? NOT_IN_ALPINE : NOT_IN_DEBIAN).test(name);
    if (isLacking && image.maker === 'official' && !image.hasPackages && !this.hasInstalled)
      this.note('unknown', this.shell.flow.lastPlace, name, COMPOSE_WHY.notInImage);
    return undefined;
  }

  readonly otherProgram: Program = (call) => {
    const { name, args } = call;
    if (isCreation([name, ...args])) return redisCli(call, this);
    if (WAITS.test(baseOf(name)))
      return call.start(args.includes('--') ? args.slice(args.indexOf('--') + 1) : []);
    if (ASKS.test(name) && !args.some((arg) => /^(-\w*[oOXd]|--output)/.test(arg))) throw new UnknownOutput();
    if (INSTALLER.test(name)) {
      this.hasInstalled = true;
      return 0;
    }
    // A wrapper that is not known is likely to end by starting its arguments.
    const serverAt = args.findIndex((arg) => SERVER.test(baseOf(arg)));
    if (serverAt < 0) throw new NotFollowed();
    this.doubt(call.place, baseOf(name));
    return call.start(args.slice(serverAt));
  };

  /** One that the image's own scripts read. An empty one counts as not set. */
  variable(name: string): string | undefined {
    this.readVariables.add(name);
    return this.shell.get(name) || undefined;
  }

  /** Where a variable is set, or else where it would go. */
  placeOf(name: string): Place {
    return this.setup.environment.get(name)?.place ?? this.setup.service.field.get('environment').place;
  }

  /** A command or a script may take many lines of its file. This finds the one that has the setting. */
  pinpointed(setting: Setting): Setting {
    const file = this.given.all.find(({ name }) => name === setting.file);
    if (!file || !setting.line || !/^(compose|script|dockerfile)$/.test(file.kind)) return setting;
    if (!linesByFile.has(file)) linesByFile.set(file, plainLines(file.text.toLowerCase()));
    const lines = (linesByFile.get(file) as string[]).slice(
      setting.line - 1,
      setting.line + MOST_LINES_BELOW,
    );
    const end = lines.findIndex(
      (line, index) => index > 0 && /^\s*[^\s-]/.test(line) && line.search(/\S/) <= lines[0].search(/\S/),
    );
    const own = file.kind === 'compose' && end > 0 ? lines.slice(0, end) : lines;
    const word = new RegExp(`(?<![\\w$]-?)${literally(setting.spelling)}(?![\\w.-])`);
    return {
      ...setting,
      line:
        setting.line +
        Math.max(
          0,
          own.findIndex((line) => word.test(line)),
        ),
    };
  }

  note(status: NoteStatus, { file, line }: Place, subject: string, why?: Words): void {
    this.notes.push({ status, file, line, subject, why });
  }

  fail({ file, line }: Place, why: Words): void {
    this.exit ??= { place: { file, line }, why };
  }

  doubt(place: Place, subject: string): void {
    this.doubts.push({ place, subject });
  }

  valueOfUnset(): string {
    return '';
  }

  unknownOutput(): string {
    return this.setup.budget.unknownOutput();
  }

  spend(text?: Text | string): void {
    this.setup.budget.spend(text);
  }

  /** A script that waits for its one server ends with it. */
  private waitForServers(call: Call): never {
    if (this.launches.length === 1 && !this.launches[0].supervised) this.launches[0].isDetached = false;
    return stay(call);
  }
}
