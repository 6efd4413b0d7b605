import { isLoopback, LOOPBACK } from './addresses.ts';
import type { Listener, Machine } from './machine.ts';
import type { Process } from './process.ts';

/*
 * A network stack is a set of addresses, ports and a loopback interface. A plain program uses its
 * machine's. The stacks here are those that a real deployment's files describe: a container's, or that
 * of a machine with known addresses. They say who can reach whom, while machines say what fails together.
 * So a container that is moved to another machine keeps its names, its address and its published ports.
 *
 * For example, `master` and `replica` are containers on the network `default`, and `master` publishes 6379
 * on its outer stack, 192.0.2.7. The replica reaches `master:6379` and `192.0.2.7:6379`, but its
 * `127.0.0.1:6379` is itself. A plain program, such as a load, counts as attached to every network.
 */

/** One address of a stack. */
export interface Attachment {
  /** Undefined for a machine's address, which everyone can reach. */
  readonly network: string | undefined;
  ip: string;
  /** In lower case. */
  readonly names: readonly string[];
}

/** Where a dial ends. */
export interface Route {
  readonly stack: Stack;
  /** The stack's own address at which it arrives. */
  readonly ip: string;
  readonly port: number;
  /** Where the connection seems to come from. */
  readonly sourceIp: string;
}

/** As in Docker, nothing can reach a container on this network. */
export const NO_NETWORK = 'none';
/** Among a container's extra hosts, it stands for the address of the machine. */
export const HOST_GATEWAY = 'host-gateway';

export class Stack {
  readonly listeners = new Map<number, Listener>();
  readonly lastListenerNames = new Map<number, string>();
  /** Its programs may be on several machines. */
  readonly machineByPort = new Map<number, Machine>();
  readonly published = new Map<number, { stack: Stack; port: number; isLoopbackOnly: boolean }>();
  readonly extraHosts = new Map<string, string>();
  readonly processes = new Set<Process>();

  constructor(
    /** The one that answers for the ports that no program has. */
    readonly machine: Machine,
    readonly attachments: readonly Attachment[],
    /** A container has one: that of the machine which it was written for. */
    readonly outer?: Stack,
  ) {}

  get ip(): string {
    return this.attachments[0].ip;
  }

  /** A container's names and addresses go when its last process ends. */
  get isPresent(): boolean {
    return this.outer === undefined || this.processes.size > 0;
  }

  machineAt(port: number): Machine {
    return this.machineByPort.get(port) ?? this.machine;
  }

  attachmentTo(network: string | undefined): Attachment | undefined {
    return this.attachments.find((each) => each.network === network);
  }
}

/** Whoever dials or looks a name up. */
export interface Asker {
  readonly stack: Stack | undefined;
  readonly machine: Machine;
  readonly ip: string;
}

interface Holder {
  stack: Stack;
  attachment: Attachment;
}

/** All the stacks of a world. A world that has none never asks. */
export class Stacks {
  /** Its loopback is also that of the plain programs. */
  ofClients: Stack | undefined;
  /** How long a look-up takes when it finds nothing. */
  missDelayNs = 0;
  private readonly all: Stack[] = [];
  /** By name and by IP address. */
  private holders = new Map<string, Holder[]>();

  add(stack: Stack): void {
    this.all.push(stack);
    for (const attachment of stack.attachments)
      for (const key of [attachment.ip, ...attachment.names])
        this.holders.set(key, [...(this.holders.get(key) ?? []), { stack, attachment }]);
  }

  /** After a stack's addresses have been changed. */
  reindex(): void {
    this.holders = new Map();
    for (const stack of this.all.splice(0)) this.add(stack);
  }

  /** Whether it is up to the stacks to say where that name or address leads. */
  cover(host: string, from?: Asker): boolean {
    if (isLoopback(host)) return (from?.stack ?? this.ofClients) !== undefined;
    return this.holders.has(host.toLowerCase()) || this.extraHostFor(host, from) !== undefined;
  }

  /** Without an asker, it also finds what is stopped. */
  resolve(name: string, from?: Asker): string | undefined {
    const extra = this.extraHostFor(name, from);
    if (extra !== undefined) return extra;
    const isVisible = ({ stack, attachment: { network } }: Holder): boolean =>
      !from ||
      network === undefined ||
      (stack.isPresent && (!from.stack || !!from.stack.attachmentTo(network)));
    return this.holders.get(name.toLowerCase())?.find(isVisible)?.attachment.ip;
  }

  /** Where a dial leads, whether or not anything runs there. Undefined if its packets are dropped. */
  route(ip: string, port: number, from?: Asker): Route | undefined {
    const own = from?.stack;
    if (isLoopback(ip)) {
      const stack = own ?? this.ofClients;
      return stack && (throughNat(stack, port, true, stack.ip) ?? { stack, ip, port, sourceIp: ip });
    }
    const holder = this.holders.get(ip)?.find((each) => canReach(from, each));
    if (!holder) return undefined;
    const { stack, attachment } = holder;
    if (from?.machine.seesBehindNat && !stack.published.has(port)) return asFromShellIn(stack, ip, port);
    const outsideIp = own?.outer?.ip ?? from?.ip ?? ip;
    const isInside = own !== undefined && (stack.outer !== undefined || own.outer === stack);
    const sourceIp = isInside ? (own.attachmentTo(attachment.network) ?? own).ip : outsideIp;
    return throughNat(stack, port, false, outsideIp) ?? { stack, ip, port, sourceIp };
  }

  /** The address that a stack uses on a connection with that other address. */
  ownIpTowards(stack: Stack, ip: string): string {
    const shared = this.holders.get(ip)?.map(({ attachment }) => stack.attachmentTo(attachment.network));
    return (shared?.find(Boolean) ?? stack).ip;
  }

  /** A plain program is taken to be set up with every container's extra hosts. */
  private extraHostFor(name: string, from?: Asker): string | undefined {
    const key = name.toLowerCase();
    const stack = from?.stack ?? this.all.find(({ extraHosts }) => extraHosts.has(key));
    const ip = stack?.extraHosts.get(key);
    return ip === HOST_GATEWAY ? stack?.outer?.ip : ip;
  }
}

function canReach(from: Asker | undefined, { stack, attachment: { network } }: Holder): boolean {
  const own = from?.stack;
  if (!from || from.machine.seesBehindNat || own === stack) return true;
  if (network === NO_NETWORK || own?.attachmentTo(NO_NETWORK)) return false;
  return !own || network === undefined || own === stack.outer || own.attachmentTo(network) !== undefined;
}

function throughNat(outer: Stack, port: number, isByLoopback: boolean, sourceIp: string): Route | undefined {
  const inner = outer.published.get(port);
  if (!inner || (inner.isLoopbackOnly && !isByLoopback)) return undefined;
  return { stack: inner.stack, ip: inner.stack.ip, port: inner.port, sourceIp };
}

/** An operator logs in to the machine or the container, and dials whatever address the server listens on. */
function asFromShellIn(stack: Stack, ip: string, port: number): Route {
  const boundIps = stack.listeners.get(port)?.boundIps;
  const dialled = !boundIps || boundIps.some(isLoopback) ? LOOPBACK : ip;
  return { stack, ip: dialled, port, sourceIp: dialled };
}

/** The program that takes a connection there. */
export function listenerOn({ stack, ip, port }: Route): Process | undefined {
  const { process, boundIps } = stack.listeners.get(port) ?? {};
  return !boundIps || boundIps.some((each) => each === ip || (isLoopback(each) && isLoopback(ip)))
    ? process
    : undefined;
}
