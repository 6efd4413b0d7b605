import type { Bytes } from './bytes.ts';
import type { Random } from './random.ts';

/** Everything a program can ask of the machine it runs on. It reaches the world in no other way. */
export interface Host {
  readonly name: string;
  readonly ip: string;
  readonly pid: number;
  /** The program's working directory. */
  readonly files: Files;
  /** Thread time used since the program started. */
  readonly cpuNs: number;
  /** Timers and sockets that are ready, and wait for the thread. */
  readonly waitingCount: number;
  /** Its machine's memory, if that has a limit. */
  readonly memoryLimitBytes: number | undefined;
  /** The program's account of what it holds. One that gives none takes no memory. */
  memory: ProgramMemory | undefined;

  /** The monotonic clock, including the work done so far in this turn. It can be negative. */
  nowNs(): number;
  /** Whole microseconds since 1970. Unlike the monotonic clock, it can be shifted. */
  wallUs(): number;
  /** Whole milliseconds since 1970. */
  wallMs(): number;
  /** Occupies the thread with work that a slower CPU stretches. */
  work(costNs: number): void;
  /** Occupies the thread for a fixed time, as a sleep or a disk sync does. */
  stall(durationNs: number): void;
  /** How long that work would take on this machine, for what runs beside the main thread. */
  durationOf(costNs: number): number;

  /** Asking twice for one purpose gives the same stream, which carries on across restarts. */
  random(purpose: string): Random;
  /** A stopped one-shot timer. Its callback waits its turn when the thread is busy. */
  timer(callback: () => void): Timer;
  /** Sets what runs after each timer or socket callback, before the thread goes idle. */
  onTurnEnd(callback: () => void): void;
  /** Holds virtual time still until real work settles. */
  holdFor(work: Promise<unknown>): void;
  /** The same, and then runs the callback as a new turn. */
  waitFor(work: Promise<unknown>, callback: () => void): void;
  /**
   * Splits a long turn: the world catches up with the work done so far, and the turn goes on in the
   * callback. Nothing else of this program runs in between.
   */
  carryOn(callback: () => void): void;
  /** The world's one instance of something too costly to have each. It must pass on no knowledge. */
  shared<T extends object>(kind: new () => T): T;

  /** Blocks the thread on these, as a synchronous read does: all else waits until `unblock`. */
  blockOn(sources: readonly (Socket | Timer)[]): void;
  unblock(): void;

  /** The address of its own that it uses on a connection with that other address. */
  ipTowards(remoteIp: string): string;
  /** Whether it may listen there. Only a deployment that states its addresses can be wrong about them. */
  ownsIp(ip: string): boolean;
  /** Returns false when the port is taken. Without `boundIps` it listens on all its addresses. */
  listen<P extends Payload = Bytes>(
    port: number,
    accept: (socket: Socket<P>) => SocketHandler<P>,
    boundIps?: readonly string[],
  ): boolean;
  stopListening(port: number): void;
  /** `address` is an IP address or a name. What is sent before the socket opens waits for it. */
  connect<P extends Payload = Bytes>(
    address: string,
    port: number,
    purpose: string,
    handler: SocketHandler<P>,
  ): Socket<P>;
  /** The IP address for a name; an address resolves to itself. The thread waits for as long as the look-up takes. */
  resolve(name: string): string | undefined;
  /** The same on another thread, as an application's runtime does it: the answer, and how long it takes to come. */
  resolveInBackground(name: string): { ip: string | undefined; delayNs: number };

  log(text: string, level?: LogLevel): void;
  /** The run's digest knows only the sizes of messages. This adds their content, for code that the lab does not know. */
  addToDigest(content: string): void;
  /** Tells observers of something that has happened. Other programs hear nothing of it. */
  report(event: ProgramEvent): void;
  /** Sets what SIGTERM does. Without it the process just ends. */
  onTerminate(callback: () => void): void;
  /** Runs however the process ends, to give back what it holds of something shared. */
  onEnded(callback: () => void): void;
  /** Ends the process. The caller should return: nothing it sends from here on leaves. */
  exit(status: number): void;
}

/** A process, as the OOM killer sees it. */
export interface MemoryHolder {
  /** Pages that it shares count in full. Code does not count, as the kernel drops that first. */
  readonly residentBytes: number;
  /** What it adds to its machine's use. Pages that a child shares are its parent's. */
  readonly ownBytes: number;
  readonly oomScoreAdj: number;
}

export interface ProgramMemory extends MemoryHolder {
  /** While a process that it has forked is running. */
  readonly child: ChildMemory | undefined;
}

export interface ChildMemory extends MemoryHolder {
  sigkill(): void;
}

/** As a shell reports SIGABRT, which is how a program ends when it runs out of memory. */
export const ABORT_STATUS = 134;

export type LogLevel = 'debug' | 'verbose' | 'notice' | 'warning';

/** Each kind of program defines its own events, with their fields. */
export interface ProgramEvent {
  readonly type: string;
}

/** The program needs more memory than the lab can give it. */
export interface LabLimitEvent {
  type: 'labLimitReached';
  limit: string;
}

export interface Timer {
  readonly isRunning: boolean;
  /** Starts it, or moves it if it is running. */
  start(delayNs: number): void;
  stop(): void;
}

/** A typed message, for protocols whose bytes nobody reads. It is never changed once sent. */
export interface Message {
  readonly sizeBytes: number;
  /** An observer calls this as it is sent, to look at it later: its reader may reuse its space. */
  keep?(): void;
}

export type Payload = Bytes | Message;

/** After that long without traffic the kernel probes the peer, and it gives up when that many probes get no answer. */
export interface Keepalive {
  readonly idleNs: number;
  readonly intervalNs: number;
  readonly probeCount: number;
}

/** One end of an ordered, reliable connection. */
export interface Socket<P extends Payload = Bytes> {
  /** What the dialling side said the connection is for. Only observers may rely on it. */
  readonly purpose: string;
  readonly isOpen: boolean;
  /** It comes from outside the simulation, where time passes by itself. */
  readonly isBridged: boolean;
  readonly localPort: number;
  readonly remoteIp: string;
  readonly remotePort: number;
  /** Bytes the kernel would still take. `send` takes more, so a sender that can wait asks first. */
  readonly roomBytes: number;
  handler: SocketHandler<P>;
  /** Free for the owner's use, so that one handler can serve many sockets. */
  tag: number;
  send(payload: P): void;
  /** Without it, a socket that sends nothing never learns that its peer has vanished. */
  setKeepalive(keepalive: Keepalive | undefined): void;
  /** Once it is open. What arrives waits unread, a close included, and so the sender runs out of room. */
  pauseReading(): void;
  resumeReading(): void;
  /** Once it is open. The peer reads the end of the data, and this end goes on reading until the peer closes. */
  endSending(): void;
  /** The kernel goes on trying to deliver what was sent, for about 100 s. The handler hears nothing more, not even `onClose`. */
  close(): void;
}

export type CloseReason = 'closed' | 'reset' | 'refused' | 'timeout' | 'unresolved';

export interface SocketHandler<P extends Payload = Bytes> {
  /** Bytes that waited together arrive joined; messages arrive one by one. */
  onData(payload: P, socket: Socket<P>): void;
  onClose(reason: CloseReason, socket: Socket<P>): void;
  onOpen?(socket: Socket<P>): void;
  /** There is room again after `roomBytes` reached zero. */
  onDrain?(socket: Socket<P>): void;
}

/**
 * Written data survives a crash of the process; only synced data survives a power cut.
 * Renaming and removing are durable at once, as on a journalling file system.
 *
 * Every method that changes a file throws a `FileError` on a read-only volume, and those that take
 * data also throw one when the disk is full. Catch it with `tryWriting`.
 */
export interface Files {
  read(name: string): Bytes | undefined;
  sizeOf(name: string): number | undefined;
  list(): string[];
  /** Creates the file or empties it first. */
  write(name: string, data: Bytes): void;
  /** On a full disk, this and `write` leave as much of the data in the file as fitted. */
  append(name: string, data: Bytes): void;
  truncate(name: string, sizeBytes: number): void;
  rename(from: string, to: string): void;
  remove(name: string): void;
  /** Starts an fsync and returns how long it takes. A caller that waits for it stalls that long. */
  sync(name: string): number;
  /** An fsync of the folder, which a careful program adds after a rename. The thread waits for it. */
  syncFolder(): void;
  /** Write, sync, rename: a crash or a failure leaves the old content whole. The thread waits for it. */
  replace(name: string, data: Bytes): void;
  /** Write and rename, without the wait. The text is made when it is read, and must always be the same. */
  replaceLazily(name: string, render: () => Bytes): void;
}
