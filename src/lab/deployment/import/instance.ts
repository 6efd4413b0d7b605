import type { EngineName } from '../../../shared/engines.ts';
import type { Slots } from '../../../redis/cluster/slots/ranges.ts';
import type { SlotRange } from '../../../sharding/slots.ts';
import type { Directives } from '../../scenario/fields.ts';
import type { SupervisorOptions } from '../../supervision/schema.ts';
import type { Words } from '../words.ts';
import type { ConfigFile, Container, Exit, Storage } from './container.ts';
import type { Files } from './files.ts';
import type { ImportOptions } from './options.ts';
import type { Place, Report } from './report.ts';
import { Site } from './site.ts';

/** One line of a config file, or one option of a command. */
export interface Setting extends Place {
  /** In lower case and in its current spelling. Sentinel's own are `sentinel monitor` and so on. */
  name: string;
  /** The name as it was written. */
  spelling: string;
  values: string[];
  isUnbalanced?: boolean;
  /** It is applied again at every start, over whatever Redis has saved in its config file. */
  isFlag?: boolean;
  /** It stands in a file that the config includes, which Redis never rewrites. */
  isIncluded?: boolean;
  /** The variable that an image's entry script makes it from. */
  variable?: string;
  /** A running server reported it, or was sent it. */
  isLive?: boolean;
}

/** One sentinel's `monitor` line. */
export interface Watched {
  master: Instance;
  /** Undefined where it could not be read, or is out of date. */
  address: string | undefined;
  quorum: number;
}

/** One Redis process in the files. The later fields are filled in as the files are understood. */
export class Instance {
  settings: Setting[] = [];
  container: Container | undefined;
  /** In a container, undefined means that it is started with no file. */
  configFile: ConfigFile | undefined;
  storage: Storage | undefined;
  exit: Exit | undefined;
  /** What its build takes `protected-mode` to be when nothing sets it. The official images turn it off. */
  isProtectedByDefault = true;
  /** The `user` lines of its `aclfile`, if that was given. */
  aclUsers: Setting[] | undefined;
  /** That of its image, such as 5.0. */
  version: string | undefined;
  /** Its image installs or compiles Redis, so it may be any release, however old. */
  isOfAnyRelease = false;
  /** Known only from an image. */
  dumpFormat: string | undefined;
  /** What it runs as in the lab. */
  engine: EngineName | undefined;
  /** Neither Redis nor Valkey, but a relative of theirs. */
  isFork = false;
  /** Some of its settings could not be read. */
  isIncomplete = false;
  restart: SupervisorOptions | undefined;
  /** A command made it a replica, and no file says so. */
  isAttachedLive = false;
  /** Among the given files, those that hold its own. */
  folders: string[] = [];
  /** A host that the files name outright. */
  host: string | undefined;
  /** Of the machine that it runs on, where its reader knows that outright. */
  address: string | undefined;
  site = new Site();
  /** The host and port that a cluster's table or creation has for it. */
  knownAs: string | undefined;
  /** It comes from the output of a running deployment, and not from files. */
  isRunning = false;
  /** For a running one, the addresses at which its peers do reach it. */
  reachedAt: { host: string; port: number }[] = [];
  /** Set when another file mentions it, and none describes it. */
  impliedRole: string | undefined;
  impliedPort: number | undefined;
  /** The node that an implied one is taken to be like. */
  model: Instance | undefined;
  /** Its lines that the lab cannot follow, and that could change the outcome. */
  doubts: { setting: Setting; why: Words }[] = [];
  upstream: Instance | undefined;
  slots: Slots | undefined;
  isSpare = false;
  config: Directives = {};
  flags: Directives = {};
  /** What a sentinel watches, by the name that it gives each master. */
  monitors = new Map<string, Watched>();

  constructor(
    public label: string,
    readonly place: Place,
    public isSentinel: boolean,
  ) {}

  get port(): number {
    const [plain, secure] = [Number(this.value('port')), Number(this.value('tls-port'))];
    const talksTls = ['tls-replication', 'tls-cluster'].some(
      (name) => this.value(name)?.toLowerCase() === 'yes',
    );
    const stated = talksTls || plain === 0 ? secure || plain : plain;
    return this.impliedPort ?? (stated || (this.isSentinel ? 26379 : 6379));
  }

  get isBridged(): boolean {
    return this.container?.isBridged ?? false;
  }

  /** A server in a container, or a running one, may have nothing but flags. */
  get hasConfigFile(): boolean {
    if (this.configFile || this.isSentinel || this.impliedRole) return true;
    return !(this.container ?? this.isRunning) || this.settings.some(({ isFlag }) => !isFlag);
  }

  get isClustered(): boolean {
    return this.value('cluster-enabled')?.toLowerCase() === 'yes';
  }

  get replicaOf(): Setting | undefined {
    const setting = this.last('replicaof');
    return setting?.values[0].toLowerCase() === 'no' ? undefined : setting;
  }

  /** The master at the top of its chain. */
  get root(): Instance {
    return this.upstream?.root ?? this;
  }

  /** Whether the two are in one container's network, or both in one machine's. */
  sharesStackWith(other: Instance): boolean {
    if (!this.isBridged || !other.isBridged)
      return this.isBridged === other.isBridged && this.site === other.site;
    const [own, others] = [this, other].map(({ container }) => container?.networks.at(0) ?? container);
    return own === others;
  }

  /** For a line that cannot be read or is out of date. The lab then points it at its `upstream`. */
  forgetReplicaOf(): void {
    this.settings = this.settings.filter(({ name }) => name !== 'replicaof');
  }

  all(name: string): Setting[] {
    return this.settings.filter((setting) => setting.name === name);
  }

  last(name: string): Setting | undefined {
    return this.settings.findLast((setting) => setting.name === name);
  }

  value(name: string): string | undefined {
    return this.last(name)?.values[0];
  }

  /** False when the version is not known. */
  isOlderThan(major: number, minor: number): boolean {
    const [ownMajor, ownMinor = Infinity] = (this.version ?? '').split('.').map((part) => parseInt(part));
    return ownMajor < major || (ownMajor === major && ownMinor < minor);
  }
}

/** A `redis-cli --cluster create` line. */
export interface Creation extends Place {
  words: string[];
  /** The one that a container's script gives it. */
  password?: string;
}

/** A command that joins a cluster by hand, or adds to one. A replica with no `master` gets the one that has fewest. */
export type ClusterStep = Place & { node: Instance } & (
    | { kind: 'meet'; other: Instance }
    | { kind: 'slots'; ranges: SlotRange[] }
    | { kind: 'replicate'; master: Instance | undefined }
  );

/** What the files have yielded so far. */
export interface Findings {
  options: ImportOptions;
  files: Files;
  report: Report;
  instances: Instance[];
  creations: Creation[];
  clusterSteps: ClusterStep[];
  /** Those that the Compose files offer. */
  profiles: string[];
}
