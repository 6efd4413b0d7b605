import type { Words } from '../words.ts';
import type { Place } from './report.ts';

export interface Placed<T> {
  value: T;
  place: Place;
}

/** A container's place on one Docker network. */
export interface Attachment {
  /** Unique among all projects. Containers reach each other only on a network that they share. */
  network: string;
  /** What the others on this network can call it, in lower case. The copies of a service share most of them. */
  names: string[];
  /** What `hostname -i` or `getent hosts` gave to any script. Made up, in 198.18.0.0/15, unless it is static. */
  address: string;
  isStatic: boolean;
  /** That of the network, such as `10.5.0.0/24`, where a file states it. */
  subnet: string | undefined;
  place: Place;
}

export interface PublishedPort {
  /** Undefined for all of the machine's addresses. */
  hostAddress: string | undefined;
  /** Undefined where Docker picks one. */
  published: number | undefined;
  target: number;
  place: Place;
}

/** One copy of a Compose service. The Redis processes that it runs share this object. */
export interface Container {
  service: string;
  /** The first Compose file of its project. A project runs on one machine, unless the user says otherwise. */
  project: string;
  /** Its service's name, and then every other name and static address that it has on any network. */
  names: string[];
  hostname: string | undefined;
  /** With `network_mode: service:x`, these are the very attachments of x. Empty with `host` or `none`. */
  networks: Attachment[];
  networkMode: Placed<string> | undefined;
  /** It does not use the machine's network stack, so its loopback is not the machine's. */
  isBridged: boolean;
  ports: PublishedPort[];
  /** Names that only this container knows. An address may be `host-gateway`, which is the machine's own. */
  extraHosts: { name: string; address: string; place: Place }[];
  /** The services that Compose starts before it. */
  dependsOn: string[];
  memoryLimitBytes: Placed<number> | undefined;
  /** Where its restart policy is, or would go. */
  restartPlace: Place;
}

/** The file that a process in a container is started with. */
export interface ConfigFile {
  path: string;
  /**
   * Redis saves a config by renaming a new file over it. That fails for an `unsavable` one, which is
   * mounted by itself or lies in a folder that Redis may not write to, but Sentinel still starts.
   */
  access: 'writable' | 'unsavable' | 'read-only';
  /** A script writes it afresh at every start, so what Redis saved in it is lost. */
  isRegenerated: boolean;
  /** Equal for processes that save to one and the same file on the machine. */
  sharedAs: string | undefined;
  /** The mount, or the line of a script, that makes it so. */
  place: Place;
}

/** What holds the folder that a server keeps its data in. All but `tmpfs` outlive a restart. */
export interface Storage {
  kind: 'layer' | 'volume' | 'bind' | 'tmpfs' | 'read-only';
  /** Equal for processes that keep their files in one and the same folder on the machine. */
  sharedAs: string | undefined;
  place: Place;
}

/** Why a container ends before Redis runs in it. */
export interface Exit {
  /** With `restart`, only its first start succeeds. */
  at: 'start' | 'restart';
  why: Words;
  place: Place;
}
