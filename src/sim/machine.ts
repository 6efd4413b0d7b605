import { isLoopback } from './addresses.ts';
import { Disk } from './disk.ts';
import type { Payload, Socket, SocketHandler } from './host.ts';
import type { Process } from './process.ts';

export interface Listener {
  process: Process;
  /** The addresses that it listens on, unless it listens on all. */
  boundIps: readonly string[] | undefined;
  accept(socket: Socket<Payload>): SocketHandler<Payload>;
}

const FIRST_EPHEMERAL_PORT = 32768;
const EPHEMERAL_PORTS = 28232;

/** A host. It has an address, a wall clock and a disk, and its processes lose power together. */
export class Machine {
  readonly disk = new Disk();
  readonly listeners = new Map<number, Listener>();
  /** By port. A cut around a single program silences its ports even while it is down. */
  readonly lastListenerNames = new Map<number, string>();
  /** Its NAT passes what comes to these ports of its own address on to a program that has a private one. */
  readonly publishedPorts = new Map<number, number>();
  /** As an operator does, who can open a shell in any container. */
  seesBehindNat = false;
  readonly processes = new Set<Process>();
  zone: string | undefined;
  memoryBytes = Infinity;
  /** By program, with its children. */
  readonly oomKillCounts = new Map<string, number>();
  isOn = true;
  clockShiftNs = 0;
  /** Multiplies the cost of work. */
  cpu = 1;
  /** Added to every hop to or from this machine. */
  extraLatencyNs = 0;
  /** Of the packets that it sends, and of those that it receives. `Network.setLoss` sets it. */
  lossShare = 0;
  /** Each way, shared by all its connections. */
  bytesPerSecond = Infinity;
  uplinkFreeNs = -Infinity;
  downlinkFreeNs = -Infinity;
  private portsUsed = 0;

  constructor(
    readonly name: string,
    public ip: string,
  ) {}

  /** The port behind NAT that this address and port lead to, if they are published. */
  publishedPortAt(ip: string, port: number): number | undefined {
    return this.publishedPorts.size > 0 && ip === this.ip ? this.publishedPorts.get(port) : undefined;
  }

  /** The program that takes a connection to that address and port. */
  processAt(ip: string, port: number): Process | undefined {
    const innerPort = this.publishedPortAt(ip, port);
    const listener = this.listeners.get(innerPort ?? port);
    if (!listener || isLoopback(ip)) return listener?.process;
    const isAtAddress = innerPort !== undefined || listener.process.ip === ip;
    return isAtAddress && !listener.boundIps?.every(isLoopback) ? listener.process : undefined;
  }

  ephemeralPort(): number {
    return FIRST_EPHEMERAL_PORT + (this.portsUsed++ % EPHEMERAL_PORTS);
  }
}
