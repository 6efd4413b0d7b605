import type { EngineName } from '../../shared/engines.ts';
import { type Bytes, fromText } from '../../sim/bytes.ts';
import type { Machine } from '../../sim/machine.ts';
import type { Process } from '../../sim/process.ts';
import { createServer, launch } from '../../redis/boot.ts';
import { profileOf } from '../../redis/profiles/engines.ts';
import type { Profile } from '../../redis/profiles/profile.ts';
import type { Server } from '../../redis/server/server.ts';
import type { Address } from '../../clients/library/request.ts';
import { configLines } from '../scenario/config-lines.ts';
import type { Directives } from '../scenario/fields.ts';
import { engineOf, type RosterEntry, settingsOf } from '../scenario/roster.ts';
import { DataFiles } from './data-files.ts';
import { policyOf } from '../supervision/policy.ts';
import { type SupervisorOptions, supervisionOf } from '../supervision/schema.ts';
import { Supervisor } from '../supervision/supervisor.ts';
import { Member } from './member.ts';
import type { World } from './world.ts';

/** A Redis server or a sentinel. */
export class RedisNode extends Member {
  /** The running one, or the last that ran. */
  server: Server | undefined;
  /** The program that is installed, which is what it runs from its next start on. */
  engine: EngineName;
  /** What an operator wrote, before the server rewrote anything. */
  originalConfig: Bytes = '';
  readonly dataFiles = new DataFiles(this);
  /** The settings on its command line, which apply afresh at every start. */
  private flags: Bytes = '';
  /** A `replicaof` line that is in no file, and applies only until it first stops. */
  private attachment: Bytes = '';
  /** What a start-up script writes its config file from, if one does. */
  private template: Bytes | undefined;
  supervision: SupervisorOptions = {};

  constructor(
    readonly world: World,
    readonly plan: RosterEntry,
    machine: Machine,
    public port: number,
  ) {
    super(world.simulation, plan.name, machine);
    this.engine = engineOf(world.scenario.topology, plan);
    const { volume, configFile } = this;
    if (plan.configFile === 'readOnly') volume.readOnlyNames.add(configFile);
    if (plan.configFile === 'mounted') volume.mountedNames.add(configFile);
    volume.isReadOnly = plan.storage === 'readOnly';
    if (volume.isReadOnly) volume.writableNames.add(configFile);
    this.superviseAs(supervisionOf(world.scenario.topology, plan));
  }

  get profile(): Profile {
    return profileOf(this.engine);
  }

  get isSentinel(): boolean {
    return this.plan.role === 'sentinel';
  }

  get address(): Address {
    return { host: this.ip, port: this.port };
  }

  get configFile(): string {
    return this.isSentinel ? 'sentinel.conf' : 'redis.conf';
  }

  private get hasConfigFile(): boolean {
    return this.plan.configFile !== 'none';
  }

  /** Gives it the settings that it starts out with. */
  setUp(whole: Bytes): void {
    const { plan, engine } = this;
    this.attachment = (plan.attachedLive && /^replicaof .*\n/m.exec(whole)?.[0]) || '';
    const config = whole.replace(this.attachment, '');
    const flags = configLines(plan.flags ?? {}, engine, this.isSentinel ? this.world.masterNames : undefined);
    this.originalConfig = config;
    this.flags = (this.hasConfigFile ? '' : config) + flags.join('\n');
    if (plan.configFile === 'regenerated') this.template = config;
    this.wipe();
  }

  install(fileName: string, content: Bytes | (() => Bytes)): void {
    this.volume.install(fileName, content);
  }

  /** Puts these directives in its config file or its flags, in place of any lines that had set them. */
  editConfig(directives: Directives): void {
    const directiveOf = (line: Bytes): string | undefined =>
      this.profile.directives.nameOf(line.split(' ')[0].toLowerCase());
    const added = configLines(directives, this.engine);
    const replaced = new Set(added.flatMap((line) => directiveOf(line) ?? []));
    const edited = (config: Bytes, additions: readonly Bytes[]): Bytes => {
      const kept = config
        .trimEnd()
        .split('\n')
        .filter((line) => !replaced.has(directiveOf(line) ?? ''));
      return [...kept, ...additions, ''].join('\n');
    };
    this.flags = edited(this.flags, this.hasConfigFile ? [] : added);
    this.template &&= edited(this.template, added);
    if (this.hasConfigFile)
      this.install(this.configFile, edited(this.volume.files.get(this.configFile)?.data ?? '', added));
  }

  /** For a node that is down. */
  changePort(port: number): void {
    const moved = (config: Bytes): Bytes => config.replace(/^port \d+$/m, `port ${port}`);
    this.port = port;
    this.originalConfig = moved(this.originalConfig);
    this.flags = moved(this.flags);
    this.template &&= moved(this.template);
    const file = this.volume.files.get(this.configFile);
    if (file) this.install(this.configFile, moved(file.data));
  }

  wipe(): void {
    this.volume.files.clear();
    if (this.hasConfigFile) this.install(this.configFile, this.originalConfig);
  }

  /** Hands it to another supervisor, or to none. */
  superviseAs(options: SupervisorOptions): void {
    const { world, plan } = this;
    const { requirepass } = settingsOf(world.scenario.topology, plan);
    const password = requirepass ? fromText(String(requirepass)) : undefined;
    const policy = policyOf((this.supervision = options));
    this.supervisor?.dismiss();
    this.supervisor = policy && new Supervisor(world, this, policy, () => ({ port: this.port, password }));
    if (this.restartDueNs !== undefined) world.simulation.scheduler.cancel(this.launch);
    this.restartDueNs = undefined;
    this.wakeSupervisor();
  }

  deletePod(): void {
    this.finishLaunching();
    this.isStopping = false;
    this.supervisor?.deletePod();
    if (!this.isUp) this.supervise();
  }

  protected main(running: Process): void {
    const isRestart = this.server !== undefined;
    if (isRestart) this.forgetWhatDoesNotLast();
    const server = createServer(running, this.profile, {
      configFile: this.hasConfigFile ? this.configFile : undefined,
      isSentinel: this.isSentinel,
    });
    this.server = server;
    this.world.serverCreated.emit(this, server);
    this.dataFiles.exitCause = undefined;
    server.hooks.ready.on(() => this.dataFiles.noteLoaded());
    const { failsAt } = this.plan;
    if (failsAt !== 'start' && !(failsAt === 'restart' && isRestart))
      return launch(server, isRestart ? this.flags : this.attachment + this.flags);
    running.log('Its start-up has failed, so the server is not running', 'warning');
    server.exit(1);
  }

  private forgetWhatDoesNotLast(): void {
    const { files } = this.volume;
    if (this.plan.storage === 'tmpfs')
      for (const name of files.keys()) if (name !== this.configFile) files.delete(name);
    if (this.template !== undefined) this.install(this.configFile, this.template);
  }
}

/** In all its databases. */
export function keyCountOf({ databases }: Server): number {
  return databases.reduce((count, db) => count + db.size, 0);
}
